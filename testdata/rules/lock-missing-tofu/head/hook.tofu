resource "null_resource" "hook" {}
