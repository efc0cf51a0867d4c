resource "terraform_data" "release" {
  input = "2026.1"
}

resource "local_file" "banner" {
  filename = "out/banner.txt"
  content  = "keep out"
}
