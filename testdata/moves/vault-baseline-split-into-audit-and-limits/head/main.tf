provider "vault" {}

module "audit" {
  source = "./modules/audit"
  devices = {
    file = {
      file_path = "/var/log/vault/audit.log"
    }
    syslog = {
      tag      = "vault"
      facility = "AUTH"
    }
  }
}

module "limits" {
  source = "./modules/limits"
  rates = {
    "transit/" = 1000
    "secret/"  = 200
  }
}

resource "vault_password_policy" "database" {
  name   = "database"
  policy = "length = 32\nrule \"charset\" {\n  charset = \"abcdefghijklmnopqrstuvwxyz0123456789\"\n}\n"
}
