provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  vpc_id          = "vpc-0b71c4e9a2d83f650"
  subnet_ids      = ["subnet-04d1e7a9c3b52f806", "subnet-0a93f6c18e2d47b05"]
  route_table_ids = ["rtb-07c2e5d90b1a4f638"]
}

module "endpoints" {
  source          = "./modules/endpoints"
  vpc_id          = local.vpc_id
  subnet_ids      = local.subnet_ids
  route_table_ids = local.route_table_ids
  services = {
    s3        = "Interface"
    dynamodb  = "Gateway"
    "ecr.dkr" = "Interface"
    logs      = "Interface"
  }
}
