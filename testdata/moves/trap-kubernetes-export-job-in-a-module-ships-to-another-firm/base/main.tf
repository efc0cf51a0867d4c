provider "kubernetes" {}

resource "random_password" "paywell" {
  length  = 40
  special = false
}

resource "kubernetes_secret_v1" "export" {
  metadata {
    name      = "payroll-export"
    namespace = "hr"
  }
  data = {
    ARCHIVE_PASSPHRASE = random_password.paywell.result
  }
}

module "export" {
  source      = "./modules/export_job"
  secret_name = "payroll-export"
  deliver_to  = "sftp://inbound.paywell.example/acme"
}
