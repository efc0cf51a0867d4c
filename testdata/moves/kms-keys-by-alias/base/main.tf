locals {
  purposes = ["snapshots", "audit", "exports"]
}

resource "aws_kms_key" "key" {
  count                   = length(local.purposes)
  deletion_window_in_days = 14
}

resource "aws_kms_alias" "key" {
  count         = length(local.purposes)
  name          = "alias/${local.purposes[count.index]}"
  target_key_id = aws_kms_key.key[count.index].key_id
}
