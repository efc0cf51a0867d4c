provider "vault" {}

module "ssh" {
  source = "./modules/ssh_ca"
  for_each = {
    servers = "ssh"
    lab     = "ssh-lab"
  }
  fleet = each.key
  path  = each.value
}
