provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  subnet = "subnet-03a1f7c52d9e8b460"
  images = {
    ubuntu  = "ami-0a41c7e95b2d8f360"
    windows = "ami-07be3d19c4f6a2e85"
  }
}

module "builder" {
  source = "./modules/windows_builder"
  image  = local.images.windows
  subnet = local.subnet
}

module "mirror" {
  source = "./modules/mirror"
  image  = local.images.ubuntu
  subnet = local.subnet
}
