resource "terraform_data" "build" {
  triggers_replace = timestamp()
}

resource "terraform_data" "release" {
  input = "2026.1"
}
