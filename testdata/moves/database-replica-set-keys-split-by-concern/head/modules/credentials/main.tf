variable "users" {}

resource "random_password" "user" {
  for_each = toset(var.users)
  length   = 28
  special  = false
}

resource "random_bytes" "member_auth" {
  length = 96
}

resource "local_sensitive_file" "users" {
  filename = "out/mongo.env"
  content  = join("", [for name, p in random_password.user : "${upper(name)}_PASSWORD=${p.result}\n"])
}

resource "local_sensitive_file" "member_auth" {
  filename = "out/keyfile"
  content  = random_bytes.member_auth.base64
}
