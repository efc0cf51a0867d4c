variable "directory" {}

resource "random_uuid" "cluster" {}

resource "time_static" "this" {}

resource "local_file" "config" {
  filename = "${var.directory}/ceph.conf"
  content  = "# created ${time_static.this.rfc3339}\n[global]\nfsid = ${random_uuid.cluster.result}\n"
}
