resource "random_password" "upload" {
  length  = 32
  special = false
}

resource "local_sensitive_file" "setting" {
  filename = "out/upload/password"
  content  = random_password.upload.result
}

resource "local_file" "setting" {
  for_each = {
    user   = "contoso"
    folder = "inbox"
  }
  filename = "out/upload/${each.key}"
  content  = each.value
}
