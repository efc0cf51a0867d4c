variable "lifetime_years" {
  type = map(number)
}

resource "time_rotating" "schedule" {
  for_each       = var.lifetime_years
  rotation_years = each.value
}

resource "random_password" "token" {
  for_each = var.lifetime_years
  length   = 40
  special  = false
  keepers  = { expires = time_rotating.schedule[each.key].rotation_rfc3339 }
}

resource "random_id" "version" {
  for_each    = var.lifetime_years
  byte_length = 4
  keepers     = { token = sha256(random_password.token[each.key].result) }
}
