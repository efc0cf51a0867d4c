# The Swindon gateway went back to the landlord with its disk. Carlisle has new hardware.
resource "tls_private_key" "carlisle" {
  algorithm = "ED25519"
}

resource "local_sensitive_file" "device_key" {
  filename = "out/device.key"
  content  = tls_private_key.carlisle.private_key_pem
}

resource "terraform_data" "push" {
  triggers_replace = local_sensitive_file.device_key.content_sha256
  provisioner "local-exec" {
    command = "sh push.sh ${local_sensitive_file.device_key.filename} gw.carlisle.example"
  }
}
