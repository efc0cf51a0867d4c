terraform {
  backend "local" {
    path = "ledger.tfstate"
  }
}
