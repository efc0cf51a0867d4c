resource "random_id" "logs" {
  byte_length = 4
}

resource "random_id" "assets" {
  byte_length = 4
}

