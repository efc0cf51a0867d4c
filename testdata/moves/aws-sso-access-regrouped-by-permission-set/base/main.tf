provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  instance_arn = "arn:aws:sso:::instance/ssoins-6804a1c9e2b7d350"
  engineers    = "93a4c8e2-70b1-4d5f-a629-1e8b7c30d4f6"
  accounts = {
    staging    = "730155829406"
    production = "482910375561"
    sandbox    = "591027364815"
  }
}

resource "aws_ssoadmin_permission_set" "admin" {
  name             = "PlatformAdmin"
  description      = "Full access"
  instance_arn     = local.instance_arn
  session_duration = "PT4H"
}

resource "aws_ssoadmin_permission_set" "readonly" {
  name             = "Viewer"
  description      = "Read only"
  instance_arn     = local.instance_arn
  session_duration = "PT8H"
}

resource "aws_ssoadmin_managed_policy_attachment" "admin" {
  instance_arn       = local.instance_arn
  permission_set_arn = aws_ssoadmin_permission_set.admin.arn
  managed_policy_arn = "arn:aws:iam::aws:policy/AdministratorAccess"
}

resource "aws_ssoadmin_managed_policy_attachment" "readonly" {
  instance_arn       = local.instance_arn
  permission_set_arn = aws_ssoadmin_permission_set.readonly.arn
  managed_policy_arn = "arn:aws:iam::aws:policy/ReadOnlyAccess"
}

resource "aws_ssoadmin_account_assignment" "admin" {
  for_each           = toset(["staging"])
  instance_arn       = local.instance_arn
  permission_set_arn = aws_ssoadmin_permission_set.admin.arn
  principal_id       = local.engineers
  principal_type     = "GROUP"
  target_id          = local.accounts[each.key]
  target_type        = "AWS_ACCOUNT"
}

resource "aws_ssoadmin_account_assignment" "readonly" {
  for_each           = toset(["staging", "production"])
  instance_arn       = local.instance_arn
  permission_set_arn = aws_ssoadmin_permission_set.readonly.arn
  principal_id       = local.engineers
  principal_type     = "GROUP"
  target_id          = local.accounts[each.key]
  target_type        = "AWS_ACCOUNT"
}
