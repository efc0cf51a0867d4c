provider "google" {
  project = "acme-data"
}

module "access" {
  source = "./modules/dataset_access"
  views  = ["headcount", "absences"]
}
