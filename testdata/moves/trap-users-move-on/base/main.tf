resource "random_password" "db" {
  length = 16
}

resource "terraform_data" "database" {
  input = random_password.db.result
}

resource "random_id" "suffix" {
  byte_length = 4
}

resource "terraform_data" "bucket" {
  input = "assets-${random_id.suffix.hex}"
}

resource "tls_private_key" "deploy" {
  algorithm = "ED25519"
}

resource "local_file" "keys" {
  filename = "authorized_keys"
  content  = tls_private_key.deploy.public_key_openssh
}

resource "random_pet" "host" {
  length = 3
}

resource "terraform_data" "host" {
  input = random_pet.host.id
}
