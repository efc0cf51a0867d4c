module "mongo" {
  source = "./modules/mongo"
  host   = "mongo.internal.example.com"
}
