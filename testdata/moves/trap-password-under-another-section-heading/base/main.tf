resource "random_password" "login" {
  count   = 2
  length  = 28
  special = false
}

resource "local_sensitive_file" "options" {
  filename = "out/my.cnf"
  content = templatefile("${path.module}/my.cnf.tftpl", {
    passwords = random_password.login[*].result
  })
}

resource "local_file" "schedule" {
  filename = "out/cron.d/xtrabackup"
  content  = "0 2 * * * root xtrabackup --backup\n"
}
