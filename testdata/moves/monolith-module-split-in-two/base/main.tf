resource "local_sensitive_file" "manifest" {
  filename = "out/secret.yaml"
  content = yamlencode({
    apiVersion = "v1"
    kind       = "Secret"
    data       = { for k, v in local.secrets : k => base64encode(trimspace(v)) }
  })
}

module "app" {
  source  = "./modules/app"
  release = "4.2.0"
}

locals {
  secrets = module.app.secrets
}
