resource "terraform_data" "keep" {
  input = "kept"
}

resource "local_file" "config" {
  filename = "out/app.conf"
  content  = "x"
}

resource "local_file" "copy" {
  filename = "out/copy.conf"
  source = "out/app.conf"
}

