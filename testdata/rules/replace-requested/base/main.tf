resource "random_pet" "server" {
}

resource "local_file" "host" {
  filename = "out/host.conf"
  content  = random_pet.server.id
}
