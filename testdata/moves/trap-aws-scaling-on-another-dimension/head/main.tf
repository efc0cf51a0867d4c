provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  scaled = {
    for s in ["orders/Read", "orders/Write", "carts/Write"] : s => {
      table = split("/", s)[0]
      side  = split("/", s)[1]
    }
  }
}

resource "aws_appautoscaling_target" "table" {
  for_each           = local.scaled
  service_namespace  = "dynamodb"
  resource_id        = "table/${each.value.table}"
  scalable_dimension = "dynamodb:table:${each.value.side}CapacityUnits"
  min_capacity       = 5
  max_capacity       = 200
}

resource "aws_appautoscaling_policy" "table" {
  for_each           = local.scaled
  name               = "${each.value.table}-utilization"
  policy_type        = "TargetTrackingScaling"
  service_namespace  = "dynamodb"
  resource_id        = aws_appautoscaling_target.table[each.key].resource_id
  scalable_dimension = aws_appautoscaling_target.table[each.key].scalable_dimension
  target_tracking_scaling_policy_configuration {
    target_value = 70
    predefined_metric_specification {
      predefined_metric_type = "DynamoDB${each.value.side}CapacityUtilization"
    }
  }
}
