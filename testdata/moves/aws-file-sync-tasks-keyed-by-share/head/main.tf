provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  agent  = "arn:aws:datasync:eu-west-1:482910375561:agent/agent-0c5e81a7d2f94b360"
  role   = "arn:aws:iam::482910375561:role/datasync"
  bucket = "arn:aws:s3:::acme-file-archive"
}

locals {
  start_hour = {
    drawings = 1
    scans    = 2
  }
}

resource "aws_datasync_location_nfs" "source" {
  for_each        = local.start_hour
  server_hostname = "filer.example.com"
  subdirectory    = "/export/${each.key}/"
  on_prem_config {
    agent_arns = [local.agent]
  }
}

resource "aws_datasync_location_s3" "target" {
  for_each      = local.start_hour
  s3_bucket_arn = local.bucket
  subdirectory  = "/${each.key}/"
  s3_config {
    bucket_access_role_arn = local.role
  }
}

resource "aws_datasync_task" "share" {
  for_each                 = local.start_hour
  name                     = each.key
  source_location_arn      = aws_datasync_location_nfs.source[each.key].arn
  destination_location_arn = aws_datasync_location_s3.target[each.key].arn
  schedule {
    schedule_expression = "cron(0 ${each.value} * * ? *)"
  }
  excludes {
    filter_type = "SIMPLE_PATTERN"
    value       = "*/.snapshot"
  }
}
