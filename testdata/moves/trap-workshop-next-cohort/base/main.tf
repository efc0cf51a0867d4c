resource "local_sensitive_file" "handout" {
  filename = "out/handout.md"
  content  = "# Workshop in ${local.lab.city}\n\nCluster: ${local.lab.cluster}\nAccess code: ${local.lab.code}\nOpen until: ${local.lab.until}\n"
}

output "cluster" {
  value = local.lab.cluster
}

resource "random_pet" "berlin" {
  prefix = "lab"
}

resource "random_password" "berlin" {
  length  = 12
  special = false
}

resource "time_offset" "berlin" {
  offset_days = 5
}

resource "tls_private_key" "trainer" {
  algorithm = "ED25519"
}

locals {
  lab = {
    city    = "Berlin"
    cluster = random_pet.berlin.id
    code    = random_password.berlin.result
    until   = time_offset.berlin.rfc3339
  }
}

output "trainer_key" {
  value = tls_private_key.trainer.public_key_openssh
}
