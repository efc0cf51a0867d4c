variable "login" {}

variable "repositories" {}

resource "github_repository_collaborator" "this" {
  for_each   = var.repositories
  repository = each.key
  username   = var.login
  permission = each.value
}
