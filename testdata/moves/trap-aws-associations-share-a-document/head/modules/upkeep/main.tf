variable "window_hours" {}

resource "aws_ssm_association" "software_inventory" {
  name                = "AWS-GatherSoftwareInventory"
  schedule_expression = "rate(1 day)"
  targets {
    key    = "InstanceIds"
    values = ["*"]
  }
}

resource "aws_ssm_association" "renew_certificates" {
  name                = "AWS-RunShellScript"
  schedule_expression = "rate(7 days)"
  parameters = {
    commands = "certbot renew --deploy-hook 'postfix reload'"
  }
  targets {
    key    = "tag:Role"
    values = ["mail"]
  }
}

resource "aws_ssm_maintenance_window" "this" {
  name     = "sunday-patching"
  schedule = "cron(0 2 ? * SUN *)"
  duration = var.window_hours
  cutoff   = 1
}

resource "aws_ssm_parameter" "cloudwatch_agent" {
  name = "/fleet/cloudwatch-agent"
  type = "String"
  value = jsonencode({
    agent = {
      metrics_collection_interval = 60
    }
  })
}
