variable "charts" {}

resource "helm_release" "cert_manager" {
  name      = "cert-manager"
  namespace = "cert-manager"
  chart     = "${var.charts}/cert-manager"
  version   = "1.0.0"
}

resource "time_sleep" "cert_manager" {
  create_duration = "30s"
  depends_on      = [helm_release.cert_manager]
}

resource "helm_release" "issuers" {
  name       = "issuers"
  namespace  = "cert-manager"
  chart      = "${var.charts}/resources"
  version    = "1.0.0"
  depends_on = [time_sleep.cert_manager]
}

resource "helm_release" "gatekeeper" {
  name      = "gatekeeper"
  namespace = "gatekeeper-system"
  chart     = "${var.charts}/gatekeeper"
  version   = "1.0.0"
}

resource "time_sleep" "wait_for_crds" {
  create_duration = "60s"
  depends_on      = [helm_release.gatekeeper]
}

resource "helm_release" "constraints" {
  name       = "constraints"
  namespace  = "gatekeeper-system"
  chart      = "${var.charts}/resources"
  version    = "1.0.0"
  depends_on = [time_sleep.wait_for_crds]
}
