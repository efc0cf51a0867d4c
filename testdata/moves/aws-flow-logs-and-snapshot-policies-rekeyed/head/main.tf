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
  for_each = {
    prod   = "vpc-0b7e41c9a2d6f3580"
    shared = "vpc-05c2d98e71f4a6b03"
  }
  vpc_id               = each.value
  traffic_type         = "REJECT"
  log_destination_type = "s3"
  log_destination      = "arn:aws:s3:::acme-flow-logs"
  tags = {
    Name = each.key
  }
}

locals {
  tiers = {
    standard = {
      hours = 24
      keep  = 14
    }
    critical = {
      hours = 12
      keep  = 28
    }
  }
}

resource "aws_dlm_lifecycle_policy" "snapshots" {
  for_each           = local.tiers
  description        = "Snapshots of ${each.key} volumes"
  execution_role_arn = local.role
  policy_details {
    resource_types = ["VOLUME"]
    target_tags = {
      Backup = each.key
    }
    schedule {
      name = "default"
      create_rule {
        interval = each.value.hours
        times    = ["02:00"]
      }
      retain_rule {
        count = each.value.keep
      }
    }
  }
}
