variable "repository" {}

variable "ci_url" {}

variable "links" {}

resource "github_repository_autolink_reference" "this" {
  for_each            = var.links
  repository          = var.repository
  key_prefix          = each.value.prefix
  target_url_template = each.value.url
  is_alphanumeric     = try(each.value.letters, true)
}

resource "github_repository_webhook" "ci" {
  repository = var.repository
  events     = ["pull_request", "push"]
  configuration {
    url          = var.ci_url
    content_type = "json"
  }
}
