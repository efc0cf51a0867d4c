module "net" {
  source  = "acme/network/aws"
  version = "~> 2.0"
}
