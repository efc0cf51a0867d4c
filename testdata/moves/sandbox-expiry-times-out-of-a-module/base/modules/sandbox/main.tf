variable "team" {}

variable "days" {}

resource "time_static" "created" {}

resource "time_offset" "expires" {
  base_rfc3339 = time_static.created.rfc3339
  offset_days  = var.days
}

resource "random_pet" "this" {
  length = 2
}

resource "local_file" "manifest" {
  filename = "out/${var.team}.yaml"
  content = yamlencode({
    host    = "${random_pet.this.id}.sandbox.example.com"
    created = time_static.created.rfc3339
    expires = time_offset.expires.rfc3339
  })
}
