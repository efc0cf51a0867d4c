variable "cluster" {}

variable "task" {}

resource "terraform_data" "run" {
  triggers_replace = [var.cluster]
  provisioner "local-exec" {
    command = "echo run ${var.task}"
  }
}

resource "time_static" "started" {}
