provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

module "thumbnail" {
  source        = "./modules/entry_point"
  function_name = "media-thumbnail"
}

module "webhook" {
  source        = "./modules/entry_point"
  function_name = "billing-webhook"
  alias         = "live"
}

output "urls" {
  value = {
    thumbnail = module.thumbnail.url
    webhook   = module.webhook.url
  }
}
