provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

variable "vpc_id" {
  default = "vpc-0a41c7e95b2d83f60"
}

variable "subnets" {
  default = ["subnet-03b7e1a9c5d2f8460", "subnet-0e92d4c6a1b7f3058"]
}

variable "cluster" {
  default = "arn:aws:ecs:eu-west-1:482910375561:cluster/prod"
}

module "service" {
  source = "./modules/fargate-service"
  for_each = {
    api    = 3
    worker = 1
  }
  name    = each.key
  tasks   = each.value
  image   = "registry.example.com/${each.key}:5.2.0"
  cluster = var.cluster
  vpc_id  = var.vpc_id
  subnets = var.subnets
}
