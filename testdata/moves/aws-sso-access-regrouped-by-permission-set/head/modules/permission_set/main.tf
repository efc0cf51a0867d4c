variable "name" {}

variable "settings" {}

variable "instance_arn" {}

variable "group_id" {}

variable "account_ids" {}

resource "aws_ssoadmin_permission_set" "this" {
  name             = var.name
  description      = var.settings.description
  instance_arn     = var.instance_arn
  session_duration = "PT${var.settings.hours}H"
}

resource "aws_ssoadmin_managed_policy_attachment" "this" {
  instance_arn       = var.instance_arn
  permission_set_arn = aws_ssoadmin_permission_set.this.arn
  managed_policy_arn = "arn:aws:iam::aws:policy/${var.settings.policy}"
}

resource "aws_ssoadmin_account_assignment" "group" {
  for_each           = toset(var.account_ids)
  instance_arn       = var.instance_arn
  permission_set_arn = aws_ssoadmin_permission_set.this.arn
  principal_id       = var.group_id
  principal_type     = "GROUP"
  target_id          = each.key
  target_type        = "AWS_ACCOUNT"
}
