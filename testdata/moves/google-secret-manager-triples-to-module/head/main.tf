provider "google" {
  project = "acme-booking-prod"
  region  = "europe-west1"
}

variable "instance" {
  default = "booking-pg16"
}

module "db_user" {
  source   = "./modules/db_user"
  for_each = toset(["analyst", "booking_app", "migrator"])
  name     = each.key
  instance = var.instance
}
