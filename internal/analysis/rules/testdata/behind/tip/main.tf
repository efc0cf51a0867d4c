locals {
  keys = toset(["kept", "dropped", "gained"])
}

resource "terraform_data" "keyed" {
  for_each = local.keys
  input    = each.key
}

module "counted" {
  source = "./part"
  count  = 2
}

resource "terraform_data" "dropped" {
  input = "dropped"
}

resource "terraform_data" "gained" {
  input = "gained"
}

module "dropped" {
  source = "./part"
}

module "gained" {
  source = "./part"
}
