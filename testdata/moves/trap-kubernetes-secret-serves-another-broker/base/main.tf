provider "kubernetes" {}

resource "kubernetes_namespace_v1" "jobs" {
  metadata {
    name = "workers"
  }
}

resource "random_password" "rabbitmq" {
  length  = 32
  special = false
}

resource "random_password" "session" {
  length  = 32
  special = false
}

resource "helm_release" "rabbitmq" {
  name      = "rabbitmq"
  namespace = "messaging"
  chart     = "./charts/rabbitmq"
  version   = "1.0.0"
  values = [yamlencode({
    auth = {
      username = "worker"
      password = random_password.rabbitmq.result
    }
  })]
}

resource "kubernetes_config_map_v1" "worker" {
  metadata {
    name      = "worker"
    namespace = kubernetes_namespace_v1.jobs.metadata[0].name
  }
  data = {
    BROKER_URL = "amqp://rabbitmq.messaging:5672"
  }
}

resource "kubernetes_secret_v1" "worker" {
  metadata {
    name      = "worker"
    namespace = kubernetes_namespace_v1.jobs.metadata[0].name
  }
  data = {
    BROKER_PASSWORD = random_password.rabbitmq.result
    SESSION_KEY     = random_password.session.result
  }
}
