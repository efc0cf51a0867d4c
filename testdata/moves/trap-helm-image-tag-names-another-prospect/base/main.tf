provider "helm" {}

# Sent to the prospect, who signs in to their own branded build.
resource "random_password" "harbourline" {
  length  = 20
  special = false
}

resource "helm_release" "demo" {
  name      = "demo"
  namespace = "sales"
  chart     = "./charts/demo"
  set = [{
    name  = "image.tag"
    value = "4.2.0-harbourline"
  }]
  set_sensitive = [{
    name  = "auth.password"
    value = random_password.harbourline.result
  }]
}
