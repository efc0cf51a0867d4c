variable "bytes" {}

resource "random_bytes" "download" {
  length = var.bytes
}

resource "random_bytes" "unsubscribe" {
  length = var.bytes
}

output "download" {
  value     = random_bytes.download.base64
  sensitive = true
}

output "unsubscribe" {
  value     = random_bytes.unsubscribe.base64
  sensitive = true
}
