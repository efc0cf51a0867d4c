resource "random_password" "admin" {
  length = 24
}

resource "random_id" "instance" {
  byte_length = 8
}

output "wiki_login" {
  value = {
    url      = "https://wiki-${random_id.instance.hex}.example.com"
    password = random_password.admin.result
  }
  sensitive = true
}

resource "random_password" "scrape" {
  length = 24
}

resource "local_sensitive_file" "prometheus" {
  filename = "out/prometheus-web.yml"
  content = yamlencode({
    basic_auth_users = {
      scraper = random_password.scrape.bcrypt_hash
    }
  })
}
