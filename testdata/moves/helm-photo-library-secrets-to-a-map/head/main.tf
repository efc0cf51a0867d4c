provider "helm" {}

resource "random_password" "photos" {
  for_each = toset(["database", "tokens", "cache"])
  length   = 32
}

resource "helm_release" "photos" {
  name      = "photos"
  namespace = "media"
  chart     = "./chart"
  timeout   = 600
  set_sensitive = [{
    name  = "auth.secret"
    value = random_password.photos["tokens"].result
    }, {
    name  = "db.password"
    value = random_password.photos["database"].result
    }, {
    name  = "redis.password"
    value = random_password.photos["cache"].result
  }]
}
