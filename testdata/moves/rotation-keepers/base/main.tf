resource "time_rotating" "slow" {
  rotation_years = 50
}

resource "time_rotating" "fast" {
  rotation_years = 25
}

resource "random_password" "token_1" {
  length  = 40
  special = false
  keepers = { expires = time_rotating.fast.rotation_rfc3339 }
}

resource "random_password" "token_2" {
  length  = 40
  special = false
  keepers = { expires = time_rotating.slow.rotation_rfc3339 }
}

resource "random_id" "label_1" {
  byte_length = 4
  keepers     = { token = sha256(random_password.token_2.result) }
}

resource "random_id" "label_2" {
  byte_length = 4
  keepers     = { token = sha256(random_password.token_1.result) }
}
