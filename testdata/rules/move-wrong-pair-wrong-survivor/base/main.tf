resource "local_file" "blue" {
  filename = "out/blue.conf"
  content  = "port 1"
}

resource "local_file" "green" {
  filename = "out/green.conf"
  content  = "port 2"
}
