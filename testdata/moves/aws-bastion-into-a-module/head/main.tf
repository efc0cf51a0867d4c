provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

module "bastion" {
  source    = "./modules/bastion"
  name      = "prod-bastion"
  vpc_id    = "vpc-0b71d2e94c3a85f60"
  vpc_cidr  = "10.20.0.0/16"
  subnet_id = "subnet-04e1a7c92b5d3f806"
  ami       = "ami-0c38b837cd80f13bb"
  offices = {
    lisbon = "198.51.100.64/28"
    london = "203.0.113.0/28"
  }
  tags = {
    Team = "platform"
  }
}

output "bastion_ip" {
  value = module.bastion.public_ip
}
