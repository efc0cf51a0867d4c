provider "github" {
  owner = "acme"
}

locals {
  sources = ["handbook", "sdk"]
}

module "keys" {
  source = "./modules/keys"
  number = length(local.sources)
}

resource "github_repository_deploy_key" "publish" {
  count      = length(local.sources)
  repository = "${local.sources[count.index]}-site"
  title      = "Publish from CI"
  read_only  = false
  key        = module.keys.public[count.index]
}

resource "github_actions_secret" "publish" {
  count           = length(local.sources)
  repository      = local.sources[count.index]
  secret_name     = "PUBLISH_KEY"
  plaintext_value = module.keys.private[count.index]
}
