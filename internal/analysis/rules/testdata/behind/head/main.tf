locals {
  keys = toset(["kept"])
}

resource "terraform_data" "keyed" {
  for_each = local.keys
  input    = each.key
}

module "counted" {
  source = "./part"
  count  = 1
}
