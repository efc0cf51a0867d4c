terraform {
  backend "local" {
    path = "../iam.tfstate"
  }
}
