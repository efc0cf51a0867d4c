resource "time_sleep" "wait_for_db" {
  create_duration = "1s"
  triggers = {
    endpoint = "db.shop.internal:5432"
  }
}

resource "null_resource" "migrate" {
  triggers = {
    schema = "0042"
  }
  provisioner "local-exec" {
    command = "echo migrate up"
  }
  depends_on = [time_sleep.wait_for_db]
}

resource "null_resource" "seed" {
  triggers = {
    fixtures = "2026-11"
  }
  provisioner "local-exec" {
    command = "echo load fixtures"
  }
  depends_on = [null_resource.migrate]
}

resource "null_resource" "warm_cache" {
  for_each = toset(["en", "de"])
  triggers = {
    locale = each.key
  }
  provisioner "local-exec" {
    command = "echo warm ${each.key}"
  }
}

resource "time_rotating" "token" {
  rotation_days = 90
}

resource "random_password" "token" {
  length = 40
  keepers = {
    rotated = time_rotating.token.id
  }
}

output "api_token" {
  value     = random_password.token.result
  sensitive = true
}
