resource "random_password" "admin" {
  length  = 24
  special = false
}

resource "null_resource" "wiki_admin" {
  provisioner "local-exec" {
    command = "sh scripts/run.sh wikictl set-admin --host wiki.example.com"
    environment = {
      ADMIN_PASSWORD = random_password.admin.result
    }
  }
}

resource "tls_private_key" "backup" {
  algorithm = "ED25519"
}

resource "local_sensitive_file" "backup_key" {
  filename = "out/backup_ed25519"
  content  = tls_private_key.backup.private_key_openssh
}
