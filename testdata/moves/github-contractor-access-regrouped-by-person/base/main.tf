provider "github" {
  owner = "acme"
}

resource "github_repository_collaborator" "docs" {
  for_each = {
    sample-writer   = "push"
    sample-designer = "pull"
  }
  repository = "product-docs"
  username   = each.key
  permission = each.value
}

resource "github_repository_collaborator" "website" {
  for_each = {
    sample-designer = "push"
  }
  repository = "marketing-site"
  username   = each.key
  permission = each.value
}

resource "github_actions_variable" "docs_node" {
  repository    = "product-docs"
  variable_name = "NODE_VERSION"
  value         = "20"
}

resource "github_actions_variable" "website_node" {
  repository    = "marketing-site"
  variable_name = "NODE_VERSION"
  value         = "22"
}
