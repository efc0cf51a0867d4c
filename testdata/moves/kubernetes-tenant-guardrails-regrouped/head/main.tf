module "tenant" {
  source = "./modules/tenant"
  for_each = {
    ads    = 20
    search = 40
    video  = 20
  }
  name = each.key
  pods = each.value
}
