terraform {
  backend "local" {
    path = "finance.tfstate"
  }
}
