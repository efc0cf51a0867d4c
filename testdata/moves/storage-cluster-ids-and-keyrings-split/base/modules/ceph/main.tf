variable "directory" {}

resource "random_uuid" "fsid" {}

resource "time_static" "created" {}

resource "local_file" "conf" {
  filename = "${var.directory}/ceph.conf"
  content  = "# created ${time_static.created.rfc3339}\n[global]\nfsid = ${random_uuid.fsid.result}\n"
}

resource "random_bytes" "monitor" {
  length = 16
}

resource "random_bytes" "administrator" {
  length = 16
}

resource "random_bytes" "manager" {
  length = 16
}

resource "local_sensitive_file" "monitor" {
  filename = "${var.directory}/mon.keyring"
  content  = "[mon]\nkey = ${random_bytes.monitor.base64}\n"
}

resource "local_sensitive_file" "administrator" {
  filename = "${var.directory}/admin.keyring"
  content  = "[admin]\nkey = ${random_bytes.administrator.base64}\n"
}

resource "local_sensitive_file" "manager" {
  filename = "${var.directory}/mgr.keyring"
  content  = "[mgr]\nkey = ${random_bytes.manager.base64}\n"
}
