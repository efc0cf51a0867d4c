resource "tls_private_key" "host" {
  for_each  = toset(["bastion", "runner"])
  algorithm = "ED25519"
}

resource "local_file" "public_key" {
  for_each = tls_private_key.host
  filename = "out/${each.key}.pub"
  content  = each.value.public_key_openssh
}

resource "null_resource" "register" {
  for_each = local_file.public_key
  triggers = { file = each.value.content_sha256 }
}

resource "time_static" "registered" {
  for_each = null_resource.register
  triggers = { upload = each.value.id }
}
