resource "random_id" "assets-bucket-id" {
  byte_length = 4
}

resource "random_id" "backup-bucket-id" {
  byte_length = 4
}

resource "time_rotating" "db-rotation" {
  rotation_days = 180
}

resource "random_password" "db-admin-password" {
  length = 24
  keepers = {
    rotated = time_rotating.db-rotation.id
  }
}

resource "random_password" "db-reader-password" {
  length = 24
  keepers = {
    rotated = time_rotating.db-rotation.id
  }
}

resource "random_integer" "backup-minute" {
  min = 0
  max = 59
}

resource "local_file" "backup-cron-file" {
  filename = "out/backup.cron"
  content  = "${random_integer.backup-minute.result} 3 * * * root backup --to backup-${random_id.backup-bucket-id.hex}\n"
}

output "assets_bucket" {
  value = "assets-${random_id.assets-bucket-id.hex}"
}

output "database" {
  value = {
    admin  = random_password.db-admin-password.result
    reader = random_password.db-reader-password.result
  }
  sensitive = true
}
