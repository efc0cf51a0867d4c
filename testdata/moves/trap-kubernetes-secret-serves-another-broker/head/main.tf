provider "kubernetes" {}

resource "kubernetes_namespace_v1" "workers" {
  metadata {
    name = "workers"
  }
}

resource "random_password" "nats" {
  length  = 32
  special = false
}

resource "random_password" "session_key" {
  length  = 32
  special = false
}

resource "helm_release" "nats" {
  name      = "nats"
  namespace = "messaging"
  chart     = "./charts/nats"
  version   = "1.0.0"
  values = [yamlencode({
    authorization = {
      user     = "worker"
      password = random_password.nats.result
    }
  })]
}

resource "kubernetes_config_map_v1" "worker" {
  metadata {
    name      = "worker"
    namespace = kubernetes_namespace_v1.workers.metadata[0].name
  }
  data = {
    BROKER_URL = "nats://nats.messaging:4222"
  }
}

resource "kubernetes_secret_v1" "worker" {
  metadata {
    name      = "worker"
    namespace = kubernetes_namespace_v1.workers.metadata[0].name
  }
  data = {
    BROKER_PASSWORD = random_password.nats.result
    SESSION_KEY     = random_password.session_key.result
  }
}
