resource "random_pet" "cluster" {
  length = 2
}

resource "random_string" "state" {
  length  = 6
  upper   = false
  special = false
}

resource "random_string" "logs" {
  length  = 6
  upper   = false
  special = false
}

resource "random_shuffle" "az" {
  input        = ["a", "b", "c"]
  result_count = 2
}

resource "time_offset" "trial" {
  offset_days = 30
}

resource "random_uuid" "tenant" {}

output "cluster_name" {
  value = "k8s-${random_pet.cluster.id}"
}

output "buckets" {
  value = ["tfstate-${random_string.state.result}", "access-logs-${random_string.logs.result}"]
}

output "zones" {
  value = random_shuffle.az.result
}

output "trial_ends" {
  value = formatdate("YYYY-MM-DD", time_offset.trial.rfc3339)
}

output "telemetry_id" {
  value = upper(random_uuid.tenant.result)
}
