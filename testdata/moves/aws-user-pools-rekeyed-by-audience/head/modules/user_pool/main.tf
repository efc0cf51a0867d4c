variable "name" {}

resource "aws_cognito_user_pool" "this" {
  name                = var.name
  username_attributes = ["email"]
  deletion_protection = "ACTIVE"
}

resource "aws_cognito_user_group" "admins" {
  name         = "admins"
  user_pool_id = aws_cognito_user_pool.this.id
  description  = "May manage other users"
}
