terraform {
  backend "s3" {
    bucket       = "acme-tfstate"
    key          = "app.tfstate"
    use_lockfile = true
  }
}

resource "terraform_data" "app" {}
