variable "name" {}

variable "cidr" {}

resource "tls_private_key" "host" {
  algorithm = "ED25519"
}

resource "random_uuid" "machine_id" {}

resource "random_password" "enrolment" {
  length  = 40
  special = false
}

resource "local_sensitive_file" "cloud_init" {
  filename = "out/${var.name}/user-data"
  content = yamlencode({
    fqdn = "edge.${var.name}.example.com"
    ssh_keys = {
      ed25519_private = tls_private_key.host.private_key_openssh
    }
    write_files = [{
      path    = "/etc/edge/agent.env"
      content = "ID=${random_uuid.machine_id.result}\nTOKEN=${random_password.enrolment.result}\nLAN=${var.cidr}\n"
    }]
  })
}

output "host_key" {
  value = tls_private_key.host.public_key_openssh
}
