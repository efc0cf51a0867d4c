provider "postgresql" {
  sslmode          = "disable"
  superuser        = false
  expected_version = "16.0"
}

module "login" {
  source = "./modules/login"
  for_each = {
    storefront = 80
    worker     = 20
    analyst    = 5
  }
  name        = each.key
  connections = each.value
}

resource "local_sensitive_file" "userlist" {
  filename = "out/userlist.txt"
  content  = join("", [for name, login in module.login : format("%q %q\n", name, login.password)])
}
