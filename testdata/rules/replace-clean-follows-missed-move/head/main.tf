resource "random_pet" "primary" {
  prefix = "orders"
  length = 3
}

resource "local_file" "host" {
  filename = "out/host.conf"
  content  = "host ${random_pet.primary.id}"


  lifecycle {
    create_before_destroy = true
  }
}
