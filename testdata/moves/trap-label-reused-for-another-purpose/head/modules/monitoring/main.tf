variable "dir" {}

resource "random_password" "admin" {
  length = 24
}

resource "random_id" "instance" {
  byte_length = 8
}

resource "local_sensitive_file" "grafana" {
  filename = "${var.dir}/grafana.ini"
  content  = "instance_name = ${random_id.instance.hex}\n[security]\nadmin_password = ${random_password.admin.result}\n"
}

resource "random_password" "scrape" {
  length = 24
}

resource "local_sensitive_file" "prometheus" {
  filename = "${var.dir}/prometheus-web.yml"
  content = yamlencode({
    basic_auth_users = {
      scraper = random_password.scrape.bcrypt_hash
    }
  })
}
