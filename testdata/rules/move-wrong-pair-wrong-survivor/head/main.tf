resource "local_file" "live" {
  filename = "out/green.conf"
  content  = "port 2"
}

moved {
  from = local_file.blue
  to   = local_file.live
}
