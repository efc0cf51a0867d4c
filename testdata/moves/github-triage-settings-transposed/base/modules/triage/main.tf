variable "repository" {}

resource "github_issue_label" "this" {
  for_each = {
    bug        = "d73a4a"
    needs-info = "cccccc"
  }
  repository = var.repository
  name       = each.key
  color      = each.value
}

resource "github_repository_webhook" "tracker" {
  repository = var.repository
  events     = ["issues"]
  configuration {
    url          = "https://tracker.example.com/hooks/github"
    content_type = "json"
  }
}

resource "github_repository_autolink_reference" "tracker" {
  repository          = var.repository
  key_prefix          = "SHOP-"
  target_url_template = "https://tracker.example.com/browse/SHOP-<num>"
}
