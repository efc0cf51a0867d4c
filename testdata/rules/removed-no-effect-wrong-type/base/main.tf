resource "local_file" "config" {
  filename = "out/a.conf"
  content  = "x=1"
}

resource "terraform_data" "keep" {
  input = "kept"
}

