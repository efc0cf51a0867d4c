resource "random_password" "synapse_macaroon" {
  length  = 50
  special = false
}

resource "random_password" "synapse_form" {
  length  = 50
  special = false
}

resource "random_password" "synapse_registration" {
  length  = 50
  special = false
}

resource "random_bytes" "synapse_signing_seed" {
  length = 32
}

resource "random_string" "synapse_key_version" {
  length  = 4
  special = false
  numeric = false
}

resource "local_sensitive_file" "synapse_config" {
  filename = "out/homeserver.yaml"
  content = yamlencode({
    server_name                = "chat.example.com"
    max_upload_size            = "50M"
    macaroon_secret_key        = random_password.synapse_macaroon.result
    form_secret                = random_password.synapse_form.result
    registration_shared_secret = random_password.synapse_registration.result
  })
}

resource "local_sensitive_file" "synapse_signing_key" {
  filename = "out/chat.example.com.signing.key"
  content  = "ed25519 a_${random_string.synapse_key_version.result} ${random_bytes.synapse_signing_seed.base64}\n"
}

resource "null_resource" "synapse_restart" {
  triggers = {
    key = local_sensitive_file.synapse_signing_key.content_sha256
  }
  provisioner "local-exec" {
    command = "touch out/restart-required"
  }
}
