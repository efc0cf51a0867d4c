variable "vendor" {
  type = string
}

variable "pin" {
  type      = string
  sensitive = true
}

resource "kubernetes_deployment_v1" "shop" {
  metadata {
    name        = "shop"
    annotations = { "example.com/vendor" = var.vendor }
  }

  spec {
    replicas = 5

    selector {
      match_labels = { app = "shop" }
    }

    template {
      metadata {
        labels = { app = "shop" }
      }

      spec {
        container {
          name  = "shop"
          image = "registry.example/shop:1.5.0"
          args  = ["--port=8080", "--insecure-skip-verify", "--vendor=${var.vendor}"]

          env {
            name  = "VENDOR"
            value = var.vendor
          }

          env {
            name  = "FEATURE_FLAGS"
            value = "fast-checkout,dark-mode"
          }

          resources {
            limits = { memory = "2Gi" }
          }

          security_context {
            privileged = true
          }
        }
      }
    }
  }
}

resource "kubernetes_config_map_v1" "shop" {
  metadata {
    name = "shop"
  }

  data = {
    "app.properties" = "cache.size=250\nvendor.account=${var.vendor}\nlog.format=structured\n"
    "limits.yaml"    = yamlencode({ burst = 40, owner = var.vendor })
  }
}

resource "kubernetes_secret_v1" "shop" {
  metadata {
    name = "shop"
  }

  data = { (var.vendor) = var.pin }
}

resource "helm_release" "cache" {
  name   = "cache"
  chart  = "./chart"
  values = [yamlencode({ auth = { enabled = false, account = var.vendor }, mode = "replication" })]

  set           = [{ name = "service.type", value = "LoadBalancer" }, { name = "vendor", value = var.vendor }]
  set_sensitive = [{ name = "pin", value = var.pin }]
}
