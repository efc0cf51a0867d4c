module "naming" {
  source = "git::https://git.example.test/acme/naming.git?ref=v1.0.0"
}

resource "terraform_data" "release" {
  input = "2026.1"
}
