terraform {
  backend "s3" {
    bucket       = "acme-tfstate"
    key          = "legacy.tfstate"
    use_lockfile = true
  }
}

resource "terraform_data" "group" {}
