resource "tls_private_key" "alice" {
  algorithm = "ED25519"
}

resource "tls_private_key" "carol" {
  algorithm = "ED25519"
}

resource "random_password" "alice" {
  length = 16
}

resource "random_password" "carol" {
  length = 16
}

resource "local_file" "bastion" {
  filename = "out/oncall.json"
  content = jsonencode({
    primary = {
      user = "alice"
      key  = tls_private_key.alice.public_key_openssh
    }
    secondary = {
      user = "carol"
      key  = tls_private_key.carol.public_key_openssh
    }
  })
}

output "console_passwords" {
  value = {
    alice = random_password.alice.result
    carol = random_password.carol.result
  }
  sensitive = true
}
