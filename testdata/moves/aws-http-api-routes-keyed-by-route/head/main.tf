provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  api_id = "k3v9x2m7qa"
}

module "route" {
  source = "./modules/route"
  for_each = {
    list_orders = {
      route    = "GET /orders"
      function = "orders"
    }
    create_order = {
      route    = "POST /orders"
      function = "orders"
    }
    export = {
      route    = "POST /exports"
      function = "exporter"
      timeout  = 15000
    }
  }
  api_id   = local.api_id
  route    = each.value.route
  function = each.value.function
  timeout  = try(each.value.timeout, 29000)
}
