locals {
  keys = toset(["kept", "dropped"])
}

resource "terraform_data" "keyed" {
  for_each = local.keys
  input    = each.key
}

module "counted" {
  source = "./part"
  count  = 1
}

resource "terraform_data" "dropped" {
  input = "dropped"
}

module "dropped" {
  source = "./part"
}
