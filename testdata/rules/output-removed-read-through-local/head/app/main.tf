terraform {
  backend "gcs" {
    bucket = "acme-state"
    prefix = "app"
  }
}

data "terraform_remote_state" "db" {
  backend = "gcs"
  config  = { bucket = "acme-state", prefix = "db" }
}

locals {
  db = data.terraform_remote_state.db.outputs
}

resource "terraform_data" "svc" {
  input = local.db["endpoint"]
}
