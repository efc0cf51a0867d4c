module "app" {
  source = "./modules/app"
  text   = "listen 8080"
}
