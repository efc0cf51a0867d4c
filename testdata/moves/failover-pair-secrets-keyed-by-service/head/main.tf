module "vrrp" {
  source = "./modules/vrrp"
  for_each = {
    web = "10.4.0.10"
    dns = "10.4.0.53"
  }
  name = each.key
  vip  = each.value
}
