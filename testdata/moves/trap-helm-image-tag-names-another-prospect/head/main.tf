provider "helm" {}

# Sent to the prospect, who signs in to their own branded build.
resource "random_password" "pinecrest" {
  length  = 20
  special = false
}

resource "helm_release" "demo" {
  name      = "demo"
  namespace = "sales"
  chart     = "./charts/demo"
  set = [{
    name  = "image.tag"
    value = "4.3.1-pinecrest"
  }]
  set_sensitive = [{
    name  = "auth.password"
    value = random_password.pinecrest.result
  }]
}
