terraform {
  backend "s3" {
    bucket       = "acme-tfstate"
    key          = "dev.tfstate"
    use_lockfile = true
  }
}

resource "terraform_data" "group" {}
