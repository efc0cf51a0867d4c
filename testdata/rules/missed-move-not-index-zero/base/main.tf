resource "local_file" "zone" {
  filename = "out/west.zone"
  content  = "zone west"
}
