resource "random_password" "api_key" {
  length = 24
}

resource "terraform_data" "gateway" {
  input = { birch = random_password.api_key.result }
}

