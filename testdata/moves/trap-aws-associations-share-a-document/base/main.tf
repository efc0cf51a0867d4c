provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

resource "aws_ssm_association" "inventory" {
  name                = "AWS-GatherSoftwareInventory"
  schedule_expression = "rate(1 day)"
  targets {
    key    = "InstanceIds"
    values = ["*"]
  }
}

resource "aws_ssm_association" "prune_docker" {
  name                = "AWS-RunShellScript"
  schedule_expression = "cron(0 3 ? * * *)"
  parameters = {
    commands = "docker system prune --all --force"
  }
  targets {
    key    = "tag:Role"
    values = ["build"]
  }
}

resource "aws_ssm_maintenance_window" "patching" {
  name     = "sunday-patching"
  schedule = "cron(0 2 ? * SUN *)"
  duration = 3
  cutoff   = 1
}

resource "aws_ssm_parameter" "agent_config" {
  name = "/fleet/cloudwatch-agent"
  type = "String"
  value = jsonencode({
    agent = {
      metrics_collection_interval = 60
    }
  })
}
