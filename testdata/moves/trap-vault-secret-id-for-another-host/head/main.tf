provider "vault" {}

module "approle" {
  source = "./modules/approle"
  for_each = {
    deploy = {
      host    = "buildkite-agent-01"
      address = "10.31.0.40"
    }
    backup = {
      host    = "backup-01"
      address = "10.20.9.5"
    }
  }
  name   = each.key
  holder = each.value
}
