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
  services = ["orders", "catalog", "accounts"]
}

resource "aws_lb_target_group" "service" {
  count       = length(local.services)
  name_prefix = "shop-"
  port        = 8080 + count.index
  protocol    = "HTTP"
  target_type = "ip"
  vpc_id      = var.vpc_id
  health_check {
    path     = "/healthz"
    interval = 30
  }
}

resource "aws_lb_listener_rule" "service" {
  count        = length(local.services)
  listener_arn = var.listener_arn
  priority     = 10 * (count.index + 1)
  action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.service[count.index].arn
  }
  condition {
    path_pattern {
      values = ["/${local.services[count.index]}/*"]
    }
  }
}

resource "aws_cloudwatch_log_group" "service" {
  count             = length(local.services)
  name              = "/ecs/shop/${local.services[count.index]}"
  retention_in_days = 30
}
