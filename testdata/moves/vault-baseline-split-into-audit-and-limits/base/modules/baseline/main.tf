variable "limited" {}

resource "vault_audit" "file" {
  type = "file"
  path = "file"
  options = {
    file_path = "/var/log/vault/audit.log"
  }
}

resource "vault_audit" "syslog" {
  type = "syslog"
  path = "syslog"
  options = {
    tag      = "vault"
    facility = "AUTH"
  }
}

resource "vault_quota_rate_limit" "mount" {
  count = length(var.limited)
  name  = "${var.limited[count.index]}-rate"
  path  = "${var.limited[count.index]}/"
  rate  = 200
}

resource "vault_password_policy" "default" {
  name   = "database"
  policy = "length = 24\nrule \"charset\" {\n  charset = \"abcdefghijklmnopqrstuvwxyz0123456789\"\n}\n"
}
