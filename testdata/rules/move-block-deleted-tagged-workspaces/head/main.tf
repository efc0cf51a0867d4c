terraform {
  cloud {
    organization = "acme"

    workspaces {
      tags = ["app"]
    }
  }
}

resource "terraform_data" "app" {}
