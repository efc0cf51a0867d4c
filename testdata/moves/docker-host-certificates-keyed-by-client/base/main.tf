resource "tls_private_key" "docker_ca" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_self_signed_cert" "docker_ca" {
  private_key_pem       = tls_private_key.docker_ca.private_key_pem
  is_ca_certificate     = true
  validity_period_hours = 87600
  allowed_uses          = ["cert_signing"]
  subject {
    common_name = "build01 Docker CA"
  }
}

resource "tls_private_key" "jenkins" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_cert_request" "jenkins" {
  private_key_pem = tls_private_key.jenkins.private_key_pem
  subject {
    common_name = "jenkins"
  }
}

resource "tls_locally_signed_cert" "jenkins" {
  cert_request_pem      = tls_cert_request.jenkins.cert_request_pem
  ca_private_key_pem    = tls_private_key.docker_ca.private_key_pem
  ca_cert_pem           = tls_self_signed_cert.docker_ca.cert_pem
  validity_period_hours = 43800
  allowed_uses          = ["client_auth"]
}

resource "local_sensitive_file" "jenkins_bundle" {
  filename = "out/jenkins.pem"
  content  = "${tls_locally_signed_cert.jenkins.cert_pem}${tls_private_key.jenkins.private_key_pem}"
}

resource "tls_private_key" "portainer" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_cert_request" "portainer" {
  private_key_pem = tls_private_key.portainer.private_key_pem
  subject {
    common_name = "portainer"
  }
}

resource "tls_locally_signed_cert" "portainer" {
  cert_request_pem      = tls_cert_request.portainer.cert_request_pem
  ca_private_key_pem    = tls_private_key.docker_ca.private_key_pem
  ca_cert_pem           = tls_self_signed_cert.docker_ca.cert_pem
  validity_period_hours = 43800
  allowed_uses          = ["client_auth"]
}

resource "local_sensitive_file" "portainer_bundle" {
  filename = "out/portainer.pem"
  content  = "${tls_locally_signed_cert.portainer.cert_pem}${tls_private_key.portainer.private_key_pem}"
}

output "ca_pem" {
  value = tls_self_signed_cert.docker_ca.cert_pem
}
