variable "schedule" {}

variable "baselines" {}

resource "aws_ssm_patch_baseline" "this" {
  for_each         = var.baselines
  name             = each.value.name
  operating_system = each.key
  approval_rule {
    approve_after_days = each.value.days
    patch_filter {
      key    = each.value.key
      values = each.value.values
    }
  }
}

resource "aws_ssm_maintenance_window" "this" {
  name     = "patching"
  schedule = var.schedule
  duration = 4
  cutoff   = 1
}

resource "aws_cloudwatch_log_group" "this" {
  name              = "/ssm/patching"
  retention_in_days = 30
}
