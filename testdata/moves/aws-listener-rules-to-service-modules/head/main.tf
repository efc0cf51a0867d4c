provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

variable "vpc_id" {
  default = "vpc-07c3e1a9f5b24d860"
}

variable "listener_arn" {
  default = "arn:aws:elasticloadbalancing:eu-west-1:482910375561:listener/app/shop/50dc6c495c0c9188/f2f7dc8efc522ab2"
}

locals {
  services = {
    accounts = {
      port     = 8082
      priority = 30
    }
    catalog = {
      port     = 8081
      priority = 20
    }
    orders = {
      port     = 8080
      priority = 10
      interval = 10
    }
    reviews = {
      port     = 8083
      priority = 40
    }
  }
}

module "service" {
  source       = "./modules/service"
  for_each     = local.services
  name         = each.key
  port         = each.value.port
  priority     = each.value.priority
  interval     = try(each.value.interval, 30)
  vpc_id       = var.vpc_id
  listener_arn = var.listener_arn
}
