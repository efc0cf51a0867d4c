variable "name" {}

variable "users" {}

resource "random_password" "user" {
  for_each = var.users
  length   = 24
}

resource "local_sensitive_file" "dsn" {
  for_each = var.users
  filename = "out/${var.name}/${each.key}.url"
  content  = format("amqps://%s-%s:%s@mq.example.com/%s", var.name, each.key, urlencode(random_password.user[each.key].result), var.name)
}
