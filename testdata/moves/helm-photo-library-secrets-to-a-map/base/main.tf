provider "helm" {}

resource "random_password" "db" {
  length = 32
}

resource "random_password" "jwt" {
  length = 32
}

resource "random_password" "redis" {
  length = 32
}

resource "helm_release" "this" {
  name      = "photos"
  namespace = "media"
  chart     = "./chart"
  timeout   = 300
  set_sensitive = [{
    name  = "db.password"
    value = random_password.db.result
    }, {
    name  = "auth.secret"
    value = random_password.jwt.result
    }, {
    name  = "redis.password"
    value = random_password.redis.result
  }]
}
