provider "helm" {}

module "tracker" {
  source      = "./modules/tracker"
  admin_email = "ops@acme.example"
  workers     = 3
}
