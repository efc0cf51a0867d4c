variable "directory" {}

variable "entities" {}

resource "random_bytes" "key" {
  for_each = toset(var.entities)
  length   = 16
}

resource "local_sensitive_file" "keyring" {
  for_each = toset(var.entities)
  filename = "${var.directory}/${each.key}.keyring"
  content  = "[${each.key}]\nkey = ${random_bytes.key[each.key].base64}\n"
}
