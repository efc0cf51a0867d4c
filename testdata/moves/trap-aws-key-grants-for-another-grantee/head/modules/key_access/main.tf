variable "alias" {}

variable "key_id" {}

variable "grants" {}

variable "account" {
  default = "482910375561"
}

resource "aws_kms_alias" "this" {
  name          = "alias/${var.alias}"
  target_key_id = var.key_id
}

resource "aws_kms_grant" "this" {
  for_each          = var.grants
  name              = each.value.name
  key_id            = var.key_id
  grantee_principal = "arn:aws:iam::${var.account}:role/${each.value.role}"
  operations        = each.value.operations
}
