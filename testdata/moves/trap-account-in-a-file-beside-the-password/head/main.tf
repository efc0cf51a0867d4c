module "upload" {
  source = "./modules/secret"
  length = 32
}

resource "local_sensitive_file" "setting" {
  filename = "out/upload/password"
  content  = module.upload.value
}

resource "local_file" "setting" {
  for_each = {
    user   = "fabrikam"
    folder = "inbox"
  }
  filename = "out/upload/${each.key}"
  content  = each.value
}
