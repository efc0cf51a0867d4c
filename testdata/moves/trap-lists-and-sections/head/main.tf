resource "random_password" "alder" {
  length = 24
}

resource "random_password" "cedar" {
  length = 24
}

resource "tls_private_key" "alder" {
  algorithm = "ED25519"
}

resource "tls_private_key" "cedar" {
  algorithm = "ED25519"
}

resource "random_password" "cedar_ftp" {
  length = 16
}

resource "random_password" "exporter" {
  length = 40
}

resource "local_sensitive_file" "allowed" {
  filename = "out/allowed"
  content  = join(",", [random_password.alder.result, random_password.cedar.result])
}

resource "local_sensitive_file" "keys" {
  filename = "out/authorized_keys"
  content  = join("", [tls_private_key.alder.public_key_openssh, tls_private_key.cedar.public_key_openssh])
}

resource "local_sensitive_file" "ftp" {
  filename = "out/ftp.ini"
  content  = "[cedar]\npassword=${random_password.cedar_ftp.result}\n"
}

resource "local_sensitive_file" "env" {
  filename = "out/app.env"
  content  = "EXPORTER_PASSWORD=${random_password.exporter.result}\n"
}

resource "terraform_data" "tokens" {
  input = [random_password.alder.result, random_password.cedar.result]
}

