module "wiki" {
  source    = "./modules/app"
  name      = "wiki"
  namespace = "tools"
}

resource "kubernetes_config_map_v1" "ca" {
  metadata {
    name      = "trusted-ca"
    namespace = "tools"
  }
  data = {
    issuer = "Acme Root 2"
  }
}

resource "kubernetes_config_map_v1" "flags" {
  metadata {
    name = "flags"
  }
  data = {
    beta = "off"
  }
}

resource "kubernetes_config_map_v1" "routes" {
  metadata {
    name      = "routes-a"
    namespace = "edge"
  }
  data = {
    upstream = "wiki.tools.svc"
  }
}

resource "kubernetes_labels" "mesh" {
  api_version = "v1"
  kind        = "Namespace"
  metadata {
    name = "tools"
  }
  labels = {
    istio-injection = "enabled"
  }
}
