resource "random_password" "bram" {
  length = 24
}

resource "terraform_data" "operator" {
  input = { user = "bram", password = random_password.bram.result }
}

output "contact" {
  value     = { team = "bram-team", token = random_password.bram_token.result }
  sensitive = true
}

resource "random_password" "bram_token" {
  length = 40
}

