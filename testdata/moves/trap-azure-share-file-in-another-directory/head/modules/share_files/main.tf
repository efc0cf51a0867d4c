variable "share" {}

variable "files" {}

resource "azurerm_storage_share_file" "this" {
  for_each          = var.files
  name              = each.value.name
  path              = try(each.value.path, null)
  storage_share_url = var.share
  source            = each.value.source
}
