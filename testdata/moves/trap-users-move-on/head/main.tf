resource "random_password" "db_strong" {
  length = 32
}

resource "terraform_data" "database" {
  input = random_password.db_strong.result
}

resource "random_password" "cache" {
  length = 16
}

resource "terraform_data" "cache" {
  input = { engine = "redis", token = random_password.cache.result }
}

resource "terraform_data" "bucket" {
  input = "assets-production"
}

resource "random_id" "build" {
  byte_length = 4
}

resource "tls_private_key" "release" {
  algorithm = "RSA"
}

resource "local_file" "authorized_keys" {
  filename = "authorized_keys"
  content  = tls_private_key.release.public_key_openssh
}

resource "tls_private_key" "signing" {
  algorithm = "ED25519"
}

resource "random_pet" "hostname" {
  length = 3
}

resource "terraform_data" "host" {
  input = random_pet.hostname.id
}
