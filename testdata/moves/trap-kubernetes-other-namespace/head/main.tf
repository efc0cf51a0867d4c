module "handbook" {
  source    = "./modules/app"
  name      = "wiki"
  namespace = "intranet"
}

resource "kubernetes_config_map_v1" "trust" {
  metadata {
    name = "trusted-ca"
  }
  data = {
    issuer = "Acme Root 2"
  }
}

resource "kubernetes_config_map_v1" "features" {
  metadata {
    name      = "flags"
    namespace = "default"
  }
  data = {
    beta = "on"
  }
}

resource "kubernetes_config_map_v1" "upstreams" {
  metadata {
    name      = "routes-b"
    namespace = "edge"
  }
  data = {
    upstream = "wiki.tools.svc"
  }
}

resource "kubernetes_labels" "sidecars" {
  api_version = "v1"
  kind        = "Namespace"
  metadata {
    name = "intranet"
  }
  labels = {
    istio-injection = "enabled"
  }
}
