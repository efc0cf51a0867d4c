variable "sites" {
  type    = set(string)
  default = ["s00000"]
}

resource "terraform_data" "reserve" {
  for_each = { for site in var.sites : "new-${site}" => site }
  input    = { team = "platform", site = each.value }
}
