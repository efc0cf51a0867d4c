module "release" {
  source       = "./modules/release"
  organization = "Acme"
}

output "mirror_id" {
  value = module.release.mirror_id
}
