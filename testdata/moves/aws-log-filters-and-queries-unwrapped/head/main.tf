provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  groups = {
    for s in ["orders", "billing"] : "/ecs/${s}" => s
  }
}

resource "aws_cloudwatch_log_group" "service" {
  for_each          = local.groups
  name              = each.key
  retention_in_days = 90
}

resource "aws_cloudwatch_log_metric_filter" "error_count" {
  for_each       = local.groups
  name           = "errors"
  log_group_name = aws_cloudwatch_log_group.service[each.key].name
  pattern        = "ERROR"
  metric_transformation {
    name      = "Errors"
    namespace = "Acme/${each.value}"
    value     = "1"
  }
}

resource "aws_cloudwatch_query_definition" "latency" {
  for_each        = local.groups
  name            = "${each.value}/slow-requests"
  log_group_names = [aws_cloudwatch_log_group.service[each.key].name]
  query_string    = "filter duration > 1000 | sort duration desc | limit 100"
}
