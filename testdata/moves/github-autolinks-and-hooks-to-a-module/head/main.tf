provider "github" {
  owner = "acme"
}

module "integrations" {
  source     = "./modules/integrations"
  repository = "storefront"
  ci_url     = "https://ci.example.com/hooks/github"
  links = {
    issues = {
      prefix  = "SHOP-"
      url     = "https://tracker.example.com/browse/SHOP-<num>"
      letters = false
    }
    incidents = {
      prefix = "INC-"
      url    = "https://status.example.com/incidents/<num>"
    }
    help_desk = {
      prefix = "ZD-"
      url    = "https://desk.example.com/agent/tickets/<num>"
    }
  }
}
