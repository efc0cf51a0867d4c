resource "random_pet" "server" {
  prefix = "orders"
  length = 3
}

resource "local_file" "host" {
  filename = "out/host.conf"
  content  = "host ${random_pet.server.id}"


  lifecycle {
    create_before_destroy = true
  }
}
