resource "terraform_data" "release" {
  input = "2026.1"
}

resource "random_integer" "port" {
  min = 8443
  max = 8443
}
