resource "kubernetes_namespace_v1" "wiki" {
  metadata {
    name = "wiki"
  }
}

resource "kubernetes_service_account_v1" "wiki" {
  metadata {
    name      = "outline"
    namespace = kubernetes_namespace_v1.wiki.metadata[0].name
  }
}

resource "kubernetes_config_map_v1" "wiki_env" {
  metadata {
    name      = "outline"
    namespace = kubernetes_namespace_v1.wiki.metadata[0].name
  }
  data = {
    URL = "https://wiki.acme.example"
  }
}

resource "random_password" "cookie" {
  length = 48
}

resource "random_password" "utils" {
  length = 48
}

resource "random_password" "admin" {
  length = 48
}

resource "kubernetes_secret_v1" "wiki_env" {
  metadata {
    name      = "outline"
    namespace = kubernetes_namespace_v1.wiki.metadata[0].name
  }
  data = {
    SECRET_KEY         = random_password.cookie.result
    UTILS_SECRET       = random_password.utils.result
    BOOTSTRAP_PASSWORD = random_password.admin.result
  }
}
