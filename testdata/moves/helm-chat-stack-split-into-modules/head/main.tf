provider "helm" {}

module "storage" {
  source    = "./modules/storage"
  namespace = "chat"
}

module "chat" {
  source         = "./modules/chat"
  namespace      = "chat"
  image_tag      = "9.11.6"
  storage_secret = module.storage.root_password
}
