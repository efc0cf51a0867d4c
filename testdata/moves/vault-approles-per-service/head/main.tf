module "service" {
  source   = "./modules/service"
  for_each = toset(["billing", "mailer"])
  name     = each.key
}
