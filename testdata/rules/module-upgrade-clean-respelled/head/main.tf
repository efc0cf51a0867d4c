module "naming" {
  source = "git::https://git.example.test/acme/naming.git?depth=1&ref=v1.0.0"
}
