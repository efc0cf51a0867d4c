terraform {
  required_providers {
    random = { source = "hashicorp/random" }
    time   = { source = "hashicorp/time" }
    tls    = { source = "hashicorp/tls" }
  }
}
