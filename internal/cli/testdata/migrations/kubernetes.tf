# The test applies this, then adds _v1 to every type. No controller runs, so nothing waits for one.

resource "kubernetes_namespace" "billing" {
  metadata {
    name = "billing"
  }
}

locals {
  namespace = kubernetes_namespace.billing.metadata[0].name
}

resource "kubernetes_config_map" "settings" {
  for_each = toset(["api", "web", "jobs", "mail"])
  metadata {
    name      = each.key
    namespace = local.namespace
  }
  data = { part = each.key }
}

resource "kubernetes_secret" "token" {
  metadata {
    name      = "token"
    namespace = local.namespace
  }
  data = { token = "not-a-real-token" }
}

resource "kubernetes_service" "api" {
  metadata {
    name      = "api"
    namespace = local.namespace
  }
  spec {
    port {
      port = 80
    }
  }
}

resource "kubernetes_cluster_role" "reader" {
  metadata {
    name = "billing-reader"
  }
  rule {
    api_groups = [""]
    resources  = ["pods"]
    verbs      = ["get"]
  }
}

resource "kubernetes_deployment" "api" {
  wait_for_rollout = false
  metadata {
    name      = "api"
    namespace = local.namespace
  }
  spec {
    selector {
      match_labels = { app = "api" }
    }
    template {
      metadata {
        labels = { app = "api" }
      }
      spec {
        container {
          name  = "api"
          image = "api:1"
        }
      }
    }
  }
}

resource "kubernetes_job" "seed" {
  wait_for_completion = false
  metadata {
    name      = "seed"
    namespace = local.namespace
  }
  spec {
    template {
      metadata {}
      spec {
        container {
          name  = "seed"
          image = "api:1"
        }
      }
    }
  }
}
