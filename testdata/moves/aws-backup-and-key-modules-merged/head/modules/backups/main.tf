variable "name" {}

variable "role_arn" {}

variable "tag_values" {}

resource "aws_kms_key" "vault" {
  description             = "Encrypts the ${var.name} backup vault"
  enable_key_rotation     = true
  deletion_window_in_days = 30
}

resource "aws_kms_alias" "vault" {
  name          = "alias/backup"
  target_key_id = aws_kms_key.vault.key_id
}

resource "aws_backup_vault" "main" {
  name        = var.name
  kms_key_arn = aws_kms_key.vault.arn
}

resource "aws_backup_plan" "daily" {
  name = "${var.name}-daily"
  rule {
    rule_name         = "daily"
    target_vault_name = aws_backup_vault.main.name
    schedule          = "cron(0 1 * * ? *)"
    lifecycle {
      delete_after = 35
    }
  }
}

resource "aws_backup_selection" "by_tag" {
  for_each     = toset(var.tag_values)
  name         = "tagged-${each.key}"
  plan_id      = aws_backup_plan.daily.id
  iam_role_arn = var.role_arn
  selection_tag {
    type  = "STRINGEQUALS"
    key   = "Backup"
    value = each.key
  }
}
