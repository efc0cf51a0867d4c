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

resource "helm_release" "keda" {
  name      = "keda"
  namespace = "keda"
  chart     = "${var.charts}/keda"
  version   = "1.0.0"
}

resource "time_sleep" "wait_for_metrics_api" {
  create_duration = "60s"
  depends_on      = [helm_release.keda]
}

resource "helm_release" "scalers" {
  name       = "scalers"
  namespace  = "keda"
  chart      = "${var.charts}/resources"
  version    = "1.0.0"
  depends_on = [time_sleep.wait_for_metrics_api]
}
