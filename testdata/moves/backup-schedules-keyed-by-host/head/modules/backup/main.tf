variable "directory" {}

variable "hour" {
  default = 2
}

resource "random_password" "restic" {
  length = 48
}

resource "random_integer" "jitter" {
  min = 0
  max = 59
}

resource "local_sensitive_file" "restic" {
  filename = "${var.directory}/restic.pass"
  content  = random_password.restic.result
}

resource "local_file" "schedule" {
  filename = "${var.directory}/restic.cron"
  content  = format("%d %d * * * root restic backup /srv\n", random_integer.jitter.result, var.hour)
}
