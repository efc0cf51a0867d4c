variable "names" {}

resource "kubernetes_namespace_v1" "this" {
  count = length(var.names)
  metadata {
    name = var.names[count.index]
  }
}
