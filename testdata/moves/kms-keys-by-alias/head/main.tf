module "key" {
  source   = "./modules/key"
  for_each = toset(["audit", "exports", "sessions", "snapshots"])
  alias    = each.key
}
