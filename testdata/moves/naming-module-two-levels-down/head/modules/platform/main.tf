variable "trial_days" {}

module "naming" {
  source  = "../naming"
  buckets = ["tfstate", "access-logs"]
}

resource "random_shuffle" "zones" {
  input        = ["a", "b", "c"]
  result_count = 2
}

resource "time_offset" "expiry" {
  count       = var.trial_days > 0 ? 1 : 0
  offset_days = var.trial_days
}

resource "random_uuid" "installation" {}

output "names" {
  value = module.naming
}

output "zones" {
  value = random_shuffle.zones.result
}

output "expiry" {
  value = one(time_offset.expiry[*].rfc3339)
}

output "id" {
  value = random_uuid.installation.result
}
