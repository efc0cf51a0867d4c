provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  subnet = "subnet-0c84e2b19f7a3d655"
  image  = "ami-0a41c7e95b2d8f360"
}

locals {
  servers = {
    drafting = {
      address = "10.20.4.10"
      size    = "t3.small"
    }
    solver = {
      address = "10.20.4.11"
      size    = "t3.medium"
    }
  }
}

module "licence" {
  source   = "./modules/licence_server"
  for_each = local.servers
  product  = each.key
  address  = each.value.address
  size     = each.value.size
  subnet   = local.subnet
  image    = local.image
}
