resource "null_resource" "seed" {}
