variable "prefix" {}

resource "random_password" "producer" {
  length = 28
}

resource "random_password" "worker" {
  length = 28
}

resource "postgresql_role" "producer" {
  name     = "${var.prefix}_producer"
  login    = true
  password = random_password.producer.result
}

resource "postgresql_role" "worker" {
  name     = "${var.prefix}_worker"
  login    = true
  password = random_password.worker.result
}
