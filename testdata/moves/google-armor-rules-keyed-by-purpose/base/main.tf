provider "google" {
  project = "acme-shop"
}

locals {
  rules = {
    100 = ["192.0.2.0/25"]
    200 = ["192.0.2.128/25"]
    300 = ["198.51.100.0/24"]
  }
}

resource "google_compute_security_policy_rule" "rule" {
  for_each        = local.rules
  security_policy = "storefront"
  priority        = each.key
  action          = each.key == "300" ? "deny(403)" : "allow"
  preview         = each.key == "300"
  match {
    versioned_expr = "SRC_IPS_V1"
    config {
      src_ip_ranges = each.value
    }
  }
}
