provider "kubernetes" {}

module "mtls" {
  source       = "./modules/mtls"
  partner      = "fabrikam-freight"
  organization = "Fabrikam Freight"
}

output "client_public_key" {
  value = module.mtls.public_key
}

output "client_certificate" {
  value = module.mtls.certificate
}
