resource "local_sensitive_file" "handout" {
  filename = "out/handout.md"
  content  = "# Workshop in ${local.lab.city}\n\nCluster: ${local.lab.cluster}\nAccess code: ${local.lab.code}\nOpen until: ${local.lab.until}\n"
}

output "cluster" {
  value = local.lab.cluster
}

resource "random_pet" "madrid" {
  prefix = "lab"
}

resource "random_password" "madrid" {
  length  = 12
  special = false
}

resource "time_offset" "madrid" {
  offset_days = 5
}

resource "tls_private_key" "instructor" {
  algorithm = "ED25519"
}

locals {
  lab = {
    city    = "Madrid"
    cluster = random_pet.madrid.id
    code    = random_password.madrid.result
    until   = time_offset.madrid.rfc3339
  }
}

output "trainer_key" {
  value = tls_private_key.instructor.public_key_openssh
}
