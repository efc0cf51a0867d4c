variable "repository" {}

variable "labels" {}

variable "variables" {}

variable "hooks" {}

resource "github_issue_label" "this" {
  for_each   = var.labels
  repository = var.repository
  name       = each.key
  color      = each.value
}

resource "github_actions_variable" "this" {
  for_each      = var.variables
  repository    = var.repository
  variable_name = each.key
  value         = each.value
}

resource "github_repository_webhook" "this" {
  for_each   = var.hooks
  repository = var.repository
  events     = each.value.events
  configuration {
    url          = each.value.url
    content_type = "json"
  }
}
