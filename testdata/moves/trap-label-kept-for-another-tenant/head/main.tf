module "cedar" {
  source = "./modules/tenant"
  name   = "cedar"
}

resource "terraform_data" "gateway" {
  input = { cedar = module.cedar.api_key }
}

