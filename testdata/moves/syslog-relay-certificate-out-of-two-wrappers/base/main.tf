module "logging" {
  source = "./modules/logging"
  host   = "logs.example.com"
}
