module "credentials" {
  source    = "./modules/credentials"
  directory = "out"
}

resource "local_file" "unit" {
  filename = "out/systemd/mysqld-exporter.service"
  content  = "[Service]\nExecStart=/usr/bin/mysqld_exporter\n"
}
