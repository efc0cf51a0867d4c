provider "github" {
  owner = "acme"
}

locals {
  repositories = toset(["orders-api", "storefront", "warehouse"])
  labels = {
    bug        = "d73a4a"
    needs-info = "fbca04"
  }
}

resource "github_issue_label" "triage" {
  for_each = {
    for p in setproduct(keys(local.labels), local.repositories) : join(":", p) => p
  }
  repository = each.value[1]
  name       = each.value[0]
  color      = local.labels[each.value[0]]
}

resource "github_repository_webhook" "issue_sync" {
  for_each   = local.repositories
  repository = each.key
  events     = ["issues", "issue_comment"]
  configuration {
    url          = "https://tracker.example.com/hooks/github"
    content_type = "json"
  }
}

resource "github_repository_autolink_reference" "tickets" {
  for_each            = local.repositories
  repository          = each.key
  key_prefix          = "SHOP-"
  target_url_template = "https://tracker.example.com/browse/SHOP-<num>"
}
