module "naming" {
  source = "git::https://git.example.test/acme/naming.git?ref=v2.0.0"
}
