provider "kubernetes" {}

resource "random_password" "redis_login" {
  length  = 32
  special = false
}

resource "random_password" "session_key" {
  length  = 64
  special = false
}

resource "kubernetes_secret_v1" "cache" {
  metadata {
    name      = "cache-login"
    namespace = "shop"
  }
  data = {
    REDIS_HOST     = "redis.shop.svc"
    REDIS_USERNAME = "worker"
    REDIS_PASSWORD = random_password.redis_login.result
  }
}

resource "kubernetes_secret_v1" "acl" {
  metadata {
    name      = "redis-acl"
    namespace = "shop"
  }
  data = {
    "users.acl" = "user default off\nuser worker on >${random_password.redis_login.result} ~jobs:* +@list\n"
  }
}

resource "kubernetes_secret_v1" "web" {
  metadata {
    name      = "web"
    namespace = "storefront"
  }
  data = {
    SESSION_KEY = random_password.session_key.result
  }
}
