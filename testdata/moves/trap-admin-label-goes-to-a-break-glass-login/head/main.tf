variable "read_only" {
  default = true
}

module "logins" {
  source = "./modules/logins"
  length = 24
}

resource "local_sensitive_file" "users" {
  filename = "out/users.properties"
  content  = format("breakglass=%s\nadmin=%s\nviewer=%s\n", module.logins.admin, module.logins.owner, module.logins.viewer)
}

resource "local_sensitive_file" "client" {
  filename = "out/client.password"
  content  = var.read_only ? module.logins.viewer : module.logins.owner
}
