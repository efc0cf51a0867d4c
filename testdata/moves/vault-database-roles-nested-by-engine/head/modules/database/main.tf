variable "name" {}

resource "vault_mount" "this" {
  path        = "db-${var.name}"
  type        = "database"
  description = "Credentials for ${var.name}"
}

module "level" {
  source   = "../level"
  for_each = toset(["read", "write"])
  backend  = vault_mount.this.path
  level    = each.key
}
