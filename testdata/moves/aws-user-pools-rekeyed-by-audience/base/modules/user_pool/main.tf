variable "name" {}

resource "aws_cognito_user_pool" "pool" {
  name                = var.name
  username_attributes = ["email"]
}

resource "aws_cognito_user_group" "admin_group" {
  name         = "admins"
  user_pool_id = aws_cognito_user_pool.pool.id
  description  = "Admins"
}
