resource "tls_private_key" "key" {
  count     = 2
  algorithm = "ED25519"
}

resource "local_file" "pub" {
  count    = 2
  filename = "out/${["runner", "bastion"][count.index]}.pub"
  content  = tls_private_key.key[count.index].public_key_openssh
}

resource "null_resource" "upload" {
  count    = 2
  triggers = { file = local_file.pub[count.index].content_sha256 }
}

resource "time_static" "made" {
  count    = 2
  triggers = { upload = null_resource.upload[count.index].id }
}
