variable "name" {}

variable "port" {}

variable "priority" {}

variable "interval" {}

variable "vpc_id" {}

variable "listener_arn" {}

resource "aws_lb_target_group" "this" {
  name_prefix = "shop-"
  port        = var.port
  protocol    = "HTTP"
  target_type = "ip"
  vpc_id      = var.vpc_id
  health_check {
    path     = "/healthz"
    interval = var.interval
  }
}

resource "aws_lb_listener_rule" "path" {
  listener_arn = var.listener_arn
  priority     = var.priority
  action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.this.arn
  }
  condition {
    path_pattern {
      values = ["/${var.name}/*"]
    }
  }
}

resource "aws_cloudwatch_log_group" "app" {
  name              = "/ecs/shop/${var.name}"
  retention_in_days = 30
}
