variable "name" {}

resource "random_id" "access_key" {
  byte_length = 12
}

resource "random_id" "secret_key" {
  byte_length = 32
}

resource "local_sensitive_file" "credentials" {
  filename = "out/${var.name}.credentials"
  content  = format("[default]\naws_access_key_id = GK%s\naws_secret_access_key = %s\n", random_id.access_key.hex, random_id.secret_key.hex)
}
