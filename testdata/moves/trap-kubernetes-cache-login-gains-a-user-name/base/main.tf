provider "kubernetes" {}

resource "random_password" "redis" {
  length  = 32
  special = false
}

resource "random_password" "session" {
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
    REDIS_PASSWORD = random_password.redis.result
  }
}

resource "kubernetes_secret_v1" "acl" {
  metadata {
    name      = "redis-acl"
    namespace = "shop"
  }
  data = {
    "users.acl" = "user default on >${random_password.redis.result} ~* +@all\n"
  }
}

resource "kubernetes_secret_v1" "web" {
  metadata {
    name      = "web"
    namespace = "storefront"
  }
  data = {
    SESSION_KEY = random_password.session.result
  }
}
