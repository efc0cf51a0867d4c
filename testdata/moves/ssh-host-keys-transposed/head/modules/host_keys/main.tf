variable "algorithm" {}

variable "hosts" {}

variable "curve" {
  default = null
}

resource "tls_private_key" "host" {
  for_each    = var.hosts
  algorithm   = var.algorithm
  ecdsa_curve = var.curve
}

resource "local_sensitive_file" "host" {
  for_each = var.hosts
  filename = "out/${each.key}/ssh_host_${lower(var.algorithm)}_key"
  content  = tls_private_key.host[each.key].private_key_openssh
}
