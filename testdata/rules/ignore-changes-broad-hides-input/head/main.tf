module "app" {
  source = "./modules/app"
  text   = "listen 9090"
}
