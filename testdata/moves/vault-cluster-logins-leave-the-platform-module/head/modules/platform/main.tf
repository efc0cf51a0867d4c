resource "vault_mount" "apps" {
  path = "apps"
  type = "kv"
  options = {
    version = "2"
  }
}

output "kv_path" {
  value = vault_mount.apps.path
}
