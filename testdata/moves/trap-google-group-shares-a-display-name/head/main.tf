provider "google" {
  project = "acme-identity"
}

module "groups" {
  source = "./modules/groups"
  groups = [{
    email = "design@acme.example"
    title = "Design"
    }, {
    email = "legal@acme.example"
    title = "Legal"
    }, {
    email = "logistics-oncall@acme.example"
    title = "On-call"
  }]
}
