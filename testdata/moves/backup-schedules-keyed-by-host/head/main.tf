module "backup" {
  source    = "./modules/backup"
  for_each  = toset(["ci", "db", "mail", "web"])
  directory = "hosts/${each.key}"
}
