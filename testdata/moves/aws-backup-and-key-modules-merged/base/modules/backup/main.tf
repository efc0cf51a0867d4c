variable "key_arn" {}

variable "role_arn" {}

resource "aws_backup_vault" "this" {
  name        = "prod"
  kms_key_arn = var.key_arn
}

resource "aws_backup_plan" "this" {
  name = "prod-daily"
  rule {
    rule_name         = "daily"
    target_vault_name = "prod"
    schedule          = "cron(0 1 * * ? *)"
    lifecycle {
      delete_after = 14
    }
  }
  depends_on = [aws_backup_vault.this]
}

resource "aws_backup_selection" "tagged" {
  name         = "tagged-daily"
  plan_id      = aws_backup_plan.this.id
  iam_role_arn = var.role_arn
  selection_tag {
    type  = "STRINGEQUALS"
    key   = "Backup"
    value = "daily"
  }
}
