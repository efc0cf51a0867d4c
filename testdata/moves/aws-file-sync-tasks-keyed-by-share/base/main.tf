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

resource "aws_datasync_location_nfs" "cad" {
  server_hostname = "filer.example.com"
  subdirectory    = "/export/drawings/"
  on_prem_config {
    agent_arns = [local.agent]
  }
}

resource "aws_datasync_location_s3" "cad" {
  s3_bucket_arn = local.bucket
  subdirectory  = "/drawings/"
  s3_config {
    bucket_access_role_arn = local.role
  }
}

resource "aws_datasync_task" "cad_nightly" {
  name                     = "drawings"
  source_location_arn      = aws_datasync_location_nfs.cad.arn
  destination_location_arn = aws_datasync_location_s3.cad.arn
  schedule {
    schedule_expression = "cron(0 1 * * ? *)"
  }
}

resource "aws_datasync_location_nfs" "scans" {
  server_hostname = "filer.example.com"
  subdirectory    = "/export/scans/"
  on_prem_config {
    agent_arns = [local.agent]
  }
}

resource "aws_datasync_location_s3" "scans" {
  s3_bucket_arn = local.bucket
  subdirectory  = "/scans/"
  s3_config {
    bucket_access_role_arn = local.role
  }
}

resource "aws_datasync_task" "scans_nightly" {
  name                     = "scans"
  source_location_arn      = aws_datasync_location_nfs.scans.arn
  destination_location_arn = aws_datasync_location_s3.scans.arn
  schedule {
    schedule_expression = "cron(0 1 * * ? *)"
  }
}
