resource "random_password" "alice" {
  length = 24
}

resource "terraform_data" "operator" {
  input = { user = "alice", password = random_password.alice.result }
}

output "contact" {
  value     = { team = "alice-team", token = random_password.alice_token.result }
  sensitive = true
}

resource "random_password" "alice_token" {
  length = 40
}

