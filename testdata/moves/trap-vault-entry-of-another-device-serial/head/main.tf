provider "vault" {}

module "doors" {
  source = "./modules/doors"
  controllers = [{
    serial = 40117
    door   = 101
    }, {
    serial = 40152
    door   = 102
    }, {
    serial = 51903
    door   = 330
  }]
}
