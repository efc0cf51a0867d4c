resource "local_sensitive_file" "manifest" {
  filename = "out/secret.yaml"
  content = yamlencode({
    apiVersion = "v1"
    kind       = "Secret"
    data       = { for k, v in local.secrets : k => base64encode(trimspace(v)) }
  })
}

module "auth" {
  source  = "./modules/auth"
  release = "4.2.0"
}

module "mail" {
  source = "./modules/mail"
  domain = "acme.example"
}

locals {
  secrets = merge(module.auth.secrets, module.mail.secrets)
}
