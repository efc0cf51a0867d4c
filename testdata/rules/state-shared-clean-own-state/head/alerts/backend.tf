terraform {
  backend "local" {
    path = "../alerts.tfstate"
  }
}
