terraform {
  required_providers {
    postgresql = { source = "hashicorp/postgresql" }
  }
}

variable "name" {}

variable "owner" {}

resource "postgresql_schema" "this" {
  name  = var.name
  owner = var.owner
}
