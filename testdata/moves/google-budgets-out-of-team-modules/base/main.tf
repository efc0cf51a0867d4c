provider "google" {
  project = "acme-finops"
}

module "research_budget" {
  source = "./modules/budget"
  team   = "research"
  number = "402918375610"
  amount = 4000
}

module "mobile_budget" {
  source = "./modules/budget"
  team   = "mobile"
  number = "771204958833"
  amount = 1500
}
