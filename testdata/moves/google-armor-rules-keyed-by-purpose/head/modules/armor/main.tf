variable "rules" {}

resource "google_compute_security_policy_rule" "this" {
  for_each        = var.rules
  security_policy = "storefront"
  priority        = each.value.priority
  action          = each.value.action
  description     = each.key
  preview         = false
  match {
    versioned_expr = "SRC_IPS_V1"
    config {
      src_ip_ranges = each.value.ranges
    }
  }
}
