resource "random_password" "bind" {
  length  = 32
  special = false
}

resource "random_password" "cache" {
  length  = 32
  special = false
}

resource "local_sensitive_file" "directory" {
  filename = "out/directory.json"
  content = jsonencode({
    realm    = "STAFF.EXAMPLE"
    password = random_password.bind.result
  })
}

resource "local_sensitive_file" "cache" {
  filename = "out/cache.json"
  content = jsonencode({
    logLevel = "warn"
    workers  = 2
    password = random_password.cache.result
  })
}
