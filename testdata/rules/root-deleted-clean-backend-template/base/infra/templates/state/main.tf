terraform {
  backend "s3" {
    bucket       = "acme-tfstate"
    key          = "@KEY@"
    use_lockfile = true
  }
}

resource "terraform_data" "lock" {}
