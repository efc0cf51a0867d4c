module "credentials" {
  source = "./modules/credentials"
  users  = ["admin", "metrics"]
}

module "tls" {
  source   = "./modules/tls"
  host     = "mongo.internal.example.com"
  filename = "out/server.pem"
}
