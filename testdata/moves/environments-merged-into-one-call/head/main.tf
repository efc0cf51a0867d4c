module "env" {
  source   = "./modules/stack"
  for_each = toset(["staging", "production"])
  env      = each.key
}

output "admin_passwords" {
  value     = { for k, m in module.env : k => m.password }
  sensitive = true
}
