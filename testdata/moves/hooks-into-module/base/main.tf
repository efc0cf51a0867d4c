resource "null_resource" "first" {
  provisioner "local-exec" {
    command = "echo seeding orders"
  }
}

resource "null_resource" "second" {
  provisioner "local-exec" {
    command = "echo seeding users"
  }
}

resource "null_resource" "third" {
  provisioner "local-exec" {
    command = "echo seeding coupons"
  }
}

