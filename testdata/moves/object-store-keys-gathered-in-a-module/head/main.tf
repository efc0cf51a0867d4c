module "server" {
  source      = "./modules/server"
  compression = 3
}

module "client" {
  source   = "./modules/client"
  for_each = toset(["loki", "velero"])
  name     = each.key
}
