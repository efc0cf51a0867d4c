variable "host" {}

resource "random_integer" "minute" {
  min = 0
  max = 59
}

resource "random_uuid" "ping" {}

resource "local_file" "cron" {
  filename = "out/${var.host}.cron"
  content  = "${random_integer.minute.result} 2 * * * backup --ping ${random_uuid.ping.result}\n"
}
