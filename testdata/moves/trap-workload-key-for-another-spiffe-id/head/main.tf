locals {
  workloads = toset(["checkout", "stock", "search"])
}

resource "tls_private_key" "workload" {
  for_each    = local.workloads
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_cert_request" "workload" {
  for_each        = local.workloads
  private_key_pem = tls_private_key.workload[each.key].private_key_pem
  uris            = ["spiffe://acme.example/${each.key}"]
  subject {
    common_name  = "mesh-workload"
    organization = "Acme"
  }
}

resource "local_file" "request" {
  for_each = local.workloads
  filename = "out/${each.key}.csr"
  content  = tls_cert_request.workload[each.key].cert_request_pem
}
