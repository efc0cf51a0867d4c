variable "service" {}

resource "aws_cloudwatch_log_group" "this" {
  name              = "/ecs/${var.service}"
  retention_in_days = 30
}

resource "aws_cloudwatch_log_metric_filter" "errors" {
  name           = "errors"
  log_group_name = aws_cloudwatch_log_group.this.name
  pattern        = "ERROR"
  metric_transformation {
    name      = "Errors"
    namespace = "Acme/${var.service}"
    value     = "1"
  }
}

resource "aws_cloudwatch_query_definition" "slow" {
  name            = "${var.service}/slow-requests"
  log_group_names = [aws_cloudwatch_log_group.this.name]
  query_string    = "filter duration > 1000 | sort duration desc | limit 20"
}
