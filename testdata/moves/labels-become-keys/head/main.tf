resource "random_id" "suffix" {
  for_each    = toset(["assets", "backups", "logs"])
  byte_length = 4
}

