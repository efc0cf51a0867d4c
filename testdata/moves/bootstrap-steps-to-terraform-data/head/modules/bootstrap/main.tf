variable "endpoint" {}

variable "locales" {}

resource "time_sleep" "database_ready" {
  create_duration = "2s"
  triggers = {
    endpoint = var.endpoint
  }
}

resource "terraform_data" "migrations" {
  triggers_replace = {
    schema = "0042"
  }
  provisioner "local-exec" {
    command = "echo migrate up"
  }
  depends_on = [time_sleep.database_ready]
}

resource "terraform_data" "fixtures" {
  triggers_replace = {
    fixtures = "2026-11"
  }
  provisioner "local-exec" {
    command = "echo load fixtures"
  }
  depends_on = [terraform_data.migrations]
}

resource "null_resource" "warm" {
  for_each = toset(var.locales)
  triggers = {
    locale = each.value
  }
  provisioner "local-exec" {
    command = "echo warm ${each.value}"
  }
}

resource "time_rotating" "api_token" {
  rotation_days = 90
}

resource "random_password" "api_token" {
  length = 40
  keepers = {
    rotated = time_rotating.api_token.id
  }
}

output "token" {
  value     = random_password.api_token.result
  sensitive = true
}
