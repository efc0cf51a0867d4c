provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

module "lists" {
  source = "./modules/prefix_lists"
  lists = {
    offices = {
      family = "IPv4"
      cidrs  = ["198.51.100.0/26", "192.0.2.64/26"]
    }
    probes = {
      family = "IPv6"
      cidrs  = ["2001:db8:40::/48"]
    }
  }
}
