resource "random_password" "root_disk" {
  length  = 48
  special = false
}

resource "random_password" "archive_disk" {
  length  = 48
  special = false
}

resource "tls_private_key" "host" {
  algorithm = "ED25519"
}

resource "local_sensitive_file" "provisioning" {
  filename = "out/store-01.json"
  content = jsonencode({
    host_key = tls_private_key.host.private_key_openssh
    root = {
      device     = "/dev/disk/by-id/nvme-S5GXNF0R"
      mount      = "/"
      passphrase = random_password.root_disk.result
    }
    secondary = {
      device     = "/dev/disk/by-id/ata-ZL2K81QC"
      mount      = "/srv/archive"
      filesystem = "ext4"
      format     = false
      passphrase = random_password.archive_disk.result
    }
  })
}
