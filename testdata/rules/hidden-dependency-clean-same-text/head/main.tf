resource "local_file" "a" {
  filename = "out/a.conf"
  content  = "same content here"
}

resource "local_file" "b" {
  filename = "out/b.conf"
  content  = "same content here"
}

resource "terraform_data" "u" {
  input = "same content here"
}

