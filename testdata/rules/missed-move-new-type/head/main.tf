resource "aws_lb_target_group" "api" {
  name        = "orders-api"
  target_type = "lambda"
}
