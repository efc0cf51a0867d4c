provider "github" {
  owner = "acme"
}

module "api_settings" {
  source     = "./modules/settings"
  repository = "api"
  labels = {
    bug         = "d73a4a"
    maintenance = "ededed"
  }
  variables = {
    DEPLOY_REGION = "eu-west"
    REGISTRY      = "registry.example.com/api"
  }
  hooks = {
    argocd = {
      url    = "https://argocd.example.com/api/webhook"
      events = ["push"]
    }
    chat = {
      url    = "https://chat.example.com/hooks/api"
      events = ["push", "release"]
    }
  }
}
