module "tracker" {
  source = "./modules/tracker"
}

module "backup" {
  source   = "./modules/ssh_key"
  filename = "out/backup_ed25519"
}
