provider "github" {
  owner = "acme"
}

module "signing" {
  source     = "./modules/release_signing"
  for_each   = toset(["acme-cli", "fleet-agent"])
  repository = each.key
}
