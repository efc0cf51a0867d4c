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
    annotations = { "example.com/vendor" = var.vendor, "example.com/legacy-mode" = "on" }
  }

  spec {
    replicas = 2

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
          image = "registry.example/shop:1.4.2"
          args  = ["--port=8080", "--vendor=${var.vendor}"]

          env {
            name  = "VENDOR"
            value = var.vendor
          }

          resources {
            limits = { memory = "512Mi" }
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
    "app.properties" = "cache.size=100\nvendor.account=${var.vendor}\nlog.format=plain\n"
    "limits.yaml"    = yamlencode({ burst = 10, owner = var.vendor })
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
  values = [yamlencode({ auth = { enabled = true, account = var.vendor }, mode = "standalone" })]

  set           = [{ name = "service.type", value = "ClusterIP" }, { name = "vendor", value = var.vendor }]
  set_sensitive = [{ name = "pin", value = var.pin }]
}
