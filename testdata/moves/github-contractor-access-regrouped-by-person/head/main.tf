provider "github" {
  owner = "acme"
}

module "contractor" {
  source = "./modules/contractor"
  for_each = {
    sample-writer = {
      product-docs   = "push"
      marketing-site = "push"
    }
    sample-designer = {
      product-docs   = "pull"
      marketing-site = "push"
    }
  }
  login        = each.key
  repositories = each.value
}

resource "github_actions_variable" "node_version" {
  for_each      = toset(["product-docs", "marketing-site"])
  repository    = each.key
  variable_name = "NODE_VERSION"
  value         = "22"
}
