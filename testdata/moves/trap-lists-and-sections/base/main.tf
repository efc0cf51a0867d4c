resource "random_password" "alder" {
  length = 24
}

resource "random_password" "birch" {
  length = 24
}

resource "tls_private_key" "alder" {
  algorithm = "ED25519"
}

resource "tls_private_key" "birch" {
  algorithm = "ED25519"
}

resource "random_password" "birch_ftp" {
  length = 16
}

resource "random_password" "smtp" {
  length = 40
}

resource "local_sensitive_file" "allowed" {
  filename = "out/allowed"
  content  = join(",", [random_password.alder.result, random_password.birch.result])
}

resource "local_sensitive_file" "keys" {
  filename = "out/authorized_keys"
  content  = join("", [tls_private_key.alder.public_key_openssh, tls_private_key.birch.public_key_openssh])
}

resource "local_sensitive_file" "ftp" {
  filename = "out/ftp.ini"
  content  = "[birch]\npassword=${random_password.birch_ftp.result}\n"
}

resource "local_sensitive_file" "env" {
  filename = "out/app.env"
  content  = "SMTP_PASSWORD=${random_password.smtp.result}\n"
}

resource "terraform_data" "tokens" {
  input = [random_password.alder.result, random_password.birch.result]
}

