provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

resource "aws_ssm_patch_baseline" "amazon_linux" {
  name             = "security-after-3-days"
  operating_system = "AMAZON_LINUX_2023"
  approval_rule {
    approve_after_days = 3
    patch_filter {
      key    = "CLASSIFICATION"
      values = ["Security"]
    }
  }
}

resource "aws_ssm_patch_baseline" "windows" {
  name             = "critical-at-once"
  operating_system = "WINDOWS"
  approval_rule {
    approve_after_days = 0
    patch_filter {
      key    = "MSRC_SEVERITY"
      values = ["Critical"]
    }
  }
}

resource "aws_ssm_maintenance_window" "sunday" {
  name     = "patching"
  schedule = "cron(0 3 ? * SUN *)"
  duration = 3
  cutoff   = 1
}

resource "aws_cloudwatch_log_group" "patch_runs" {
  name              = "/ssm/patching"
  retention_in_days = 30
}
