module "identity" {
  source = "./modules/identity"
  domain = "cluster.local"
}

resource "local_sensitive_file" "values" {
  filename = "out/values.yaml"
  content = yamlencode({
    identityTrustAnchorsPEM = module.identity.anchor
    issuer                  = module.identity.issuer
  })
}
