variable "clusters" {}

resource "local_file" "context" {
  count    = length(var.clusters)
  filename = "out/${var.clusters[count.index]}.context"
  content  = "cluster: ${var.clusters[count.index]}\n"
}

resource "null_resource" "enrol" {
  count = length(var.clusters)
  provisioner "local-exec" {
    command = "sh scripts/enrol.sh"
    environment = {
      CLUSTER = var.clusters[count.index]
    }
  }
  depends_on = [local_file.context]
}
