provider "github" {
  owner = "acme"
}

resource "github_repository_autolink_reference" "issues" {
  repository          = "storefront"
  key_prefix          = "SHOP-"
  target_url_template = "https://tracker.example.com/browse/SHOP-<num>"
}

resource "github_repository_autolink_reference" "incidents" {
  repository          = "storefront"
  key_prefix          = "INC-"
  target_url_template = "https://status.example.com/incidents/<num>"
}

resource "github_repository_autolink_reference" "support" {
  repository          = "storefront"
  key_prefix          = "ZD-"
  target_url_template = "https://desk.example.com/agent/tickets/<num>"
}

resource "github_repository_webhook" "builds" {
  repository = "storefront"
  events     = ["push"]
  configuration {
    url          = "https://ci.example.com/hooks/github"
    content_type = "json"
  }
}
