module "host" {
  source = "./modules/host"
  length = 48
}

resource "local_sensitive_file" "provisioning" {
  filename = "out/store-01.json"
  content = jsonencode({
    host_key = module.host.ssh_key
    root = {
      device     = "/dev/disk/by-id/nvme-S5GXNF0R"
      mount      = "/"
      passphrase = module.host.root_passphrase
    }
    secondary = {
      device     = "/dev/disk/by-id/nvme-PHAX2174"
      mount      = "/var/scratch"
      filesystem = "xfs"
      format     = true
      passphrase = module.host.disk_passphrase
    }
  })
}
