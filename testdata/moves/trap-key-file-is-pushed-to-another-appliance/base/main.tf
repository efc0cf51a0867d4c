resource "tls_private_key" "swindon" {
  algorithm = "ED25519"
}

resource "local_sensitive_file" "device_key" {
  filename = "out/device.key"
  content  = tls_private_key.swindon.private_key_pem
}

resource "terraform_data" "push" {
  triggers_replace = local_sensitive_file.device_key.content_sha256
  provisioner "local-exec" {
    command = "sh push.sh ${local_sensitive_file.device_key.filename} gw.swindon.example"
  }
}
