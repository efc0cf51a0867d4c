locals {
  workloads = ["checkout", "stock", "ledger"]
}

resource "tls_private_key" "workload" {
  count       = length(local.workloads)
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_cert_request" "workload" {
  count           = length(local.workloads)
  private_key_pem = tls_private_key.workload[count.index].private_key_pem
  uris            = ["spiffe://acme.example/${local.workloads[count.index]}"]
  subject {
    common_name  = "mesh-workload"
    organization = "Acme"
  }
}

resource "local_file" "request" {
  count    = length(local.workloads)
  filename = "out/${local.workloads[count.index]}.csr"
  content  = tls_cert_request.workload[count.index].cert_request_pem
}
