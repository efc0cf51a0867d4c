module "platform" {
  source     = "./modules/platform"
  trial_days = 45
}

output "cluster_name" {
  value = module.platform.names.cluster
}

output "buckets" {
  value = values(module.platform.names.buckets)
}

output "zones" {
  value = module.platform.zones
}

output "trial_ends" {
  value = formatdate("YYYY-MM-DD", module.platform.expiry)
}

output "telemetry_id" {
  value = upper(module.platform.id)
}
