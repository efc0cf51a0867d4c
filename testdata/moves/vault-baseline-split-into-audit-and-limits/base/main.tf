provider "vault" {}

module "baseline" {
  source  = "./modules/baseline"
  limited = ["transit", "secret"]
}
