module "tenant_globex" {
  source = "./modules/tenant"
  name   = "globex"
}

module "tenant_demo" {
  source = "./modules/tenant"
  name   = "demo"
}

resource "local_file" "gateway" {
  filename = "out/gateway.json"
  content = jsonencode({
    default_tenant = module.tenant_demo.id
    tenants = {
      globex = module.tenant_globex.id
      demo   = module.tenant_demo.id
    }
  })
}
