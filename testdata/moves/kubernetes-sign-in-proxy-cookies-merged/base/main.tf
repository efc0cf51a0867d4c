provider "kubernetes" {}

resource "random_bytes" "grafana_cookie" {
  length = 32
}

resource "random_bytes" "kibana_cookie" {
  length = 32
}

resource "random_bytes" "argo_cookie" {
  length = 32
}

resource "kubernetes_secret_v1" "grafana_proxy" {
  metadata {
    name      = "oauth2-proxy"
    namespace = "monitoring"
  }
  data = {
    client-id     = "grafana"
    cookie-expire = "168h"
    cookie-secret = random_bytes.grafana_cookie.base64
  }
}

resource "kubernetes_secret_v1" "kibana_proxy" {
  metadata {
    name      = "oauth2-proxy"
    namespace = "logging"
  }
  data = {
    client-id     = "kibana"
    cookie-expire = "168h"
    cookie-secret = random_bytes.kibana_cookie.base64
  }
}

resource "kubernetes_secret_v1" "argo_proxy" {
  metadata {
    name      = "oauth2-proxy"
    namespace = "workflows"
  }
  data = {
    client-id     = "argo"
    cookie-expire = "24h"
    cookie-secret = random_bytes.argo_cookie.base64
  }
}
