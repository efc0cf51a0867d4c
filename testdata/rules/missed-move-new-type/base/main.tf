resource "aws_alb_target_group" "api" {
  name        = "orders-api"
  target_type = "lambda"
}
