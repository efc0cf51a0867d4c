module "globex" {
  source = "./modules/tenant"
  name   = "globex"
}

module "initech" {
  source = "./modules/tenant"
  name   = "initech"
}

resource "local_file" "gateway" {
  filename = "out/gateway.json"
  content = jsonencode({
    default_tenant = module.initech.id
    tenants = {
      globex  = module.globex.id
      initech = module.initech.id
    }
  })
}
