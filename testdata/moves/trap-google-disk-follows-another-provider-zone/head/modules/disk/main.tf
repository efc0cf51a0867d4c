terraform {
  required_providers {
    google = { source = "hashicorp/google" }
  }
}

variable "name" {}

variable "size" {}

variable "type" {
  default = "pd-balanced"
}

resource "google_compute_disk" "this" {
  name = var.name
  type = var.type
  size = var.size
}
