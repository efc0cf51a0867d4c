module "mail_backup" {
  source = "./modules/backup"
  host   = "mail"
}

module "files_backup" {
  source = "./modules/backup"
  host   = "files"
}
