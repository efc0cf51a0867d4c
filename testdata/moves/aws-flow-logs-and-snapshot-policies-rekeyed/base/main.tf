provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  role = "arn:aws:iam::482910375561:role/snapshots"
}

resource "aws_flow_log" "vpc" {
  for_each             = toset(["vpc-0b7e41c9a2d6f3580", "vpc-05c2d98e71f4a6b03"])
  vpc_id               = each.key
  traffic_type         = "REJECT"
  log_destination_type = "s3"
  log_destination      = "arn:aws:s3:::acme-flow-logs"
}

resource "aws_dlm_lifecycle_policy" "daily" {
  description        = "Snapshots of standard volumes"
  execution_role_arn = local.role
  policy_details {
    resource_types = ["VOLUME"]
    target_tags = {
      Backup = "standard"
    }
    schedule {
      name = "default"
      create_rule {
        interval = 24
        times    = ["02:00"]
      }
      retain_rule {
        count = 7
      }
    }
  }
}

resource "aws_dlm_lifecycle_policy" "twice_daily" {
  description        = "Snapshots of critical volumes"
  execution_role_arn = local.role
  policy_details {
    resource_types = ["VOLUME"]
    target_tags = {
      Backup = "critical"
    }
    schedule {
      name = "default"
      create_rule {
        interval = 12
        times    = ["02:00"]
      }
      retain_rule {
        count = 28
      }
    }
  }
}
