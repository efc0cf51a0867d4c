resource "random_id" "assets_bucket" {
  byte_length = 4
}

resource "random_id" "backup_bucket" {
  byte_length = 4
}

resource "time_rotating" "db" {
  rotation_days = 180
}

resource "random_password" "db_admin" {
  length = 24
  keepers = {
    rotated = time_rotating.db.id
  }
}

resource "random_password" "db_reader" {
  length = 24
  keepers = {
    rotated = time_rotating.db.id
  }
}

resource "random_integer" "backup_minute" {
  min = 0
  max = 59
}

resource "local_file" "backup_cron" {
  filename = "out/backup.cron"
  content  = "${random_integer.backup_minute.result} 3 * * * root backup --to backup-${random_id.backup_bucket.hex}\n"
}

output "assets_bucket" {
  value = "assets-${random_id.assets_bucket.hex}"
}

output "database" {
  value = {
    admin  = random_password.db_admin.result
    reader = random_password.db_reader.result
  }
  sensitive = true
}
