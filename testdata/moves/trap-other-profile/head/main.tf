provider "aws" {
  region                      = "eu-west-1"
  profile                     = "workloads"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
}

provider "aws" {
  alias                       = "security"
  region                      = "eu-west-1"
  profile                     = "security"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
}

resource "aws_kms_key" "payroll" {
  description             = "Payroll exports"
  deletion_window_in_days = 30
}

resource "aws_kms_key" "telemetry" {
  description             = "Device telemetry"
  deletion_window_in_days = 7
}

resource "aws_sns_topic" "audit" {
  provider = aws.security
  name     = "audit-events"
}

