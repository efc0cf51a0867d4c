module "engineer" {
  source   = "./modules/engineer"
  for_each = toset(["bob", "carol"])
}

resource "local_file" "bastion" {
  filename = "out/oncall.json"
  content = jsonencode({
    primary = {
      user = "bob"
      key  = module.engineer["bob"].public_key
    }
    secondary = {
      user = "carol"
      key  = module.engineer["carol"].public_key
    }
  })
}

output "console_passwords" {
  value     = { for k, m in module.engineer : k => m.password }
  sensitive = true
}
