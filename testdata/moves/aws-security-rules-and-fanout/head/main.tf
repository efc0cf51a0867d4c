provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

resource "aws_sns_topic" "orders" {
  name = "orders"
}

module "firewall" {
  source = "./modules/firewall"
  name   = "orders-db"
  port   = 5432
  sources = {
    office = "198.51.100.0/24"
    vpn    = "10.8.0.0/16"
    ci     = "10.9.4.0/22"
  }
}

module "subscriber" {
  source = "./modules/subscriber"
  for_each = {
    mailer  = "mail"
    auditor = "audit"
  }
  name  = "orders-${each.value}"
  topic = aws_sns_topic.orders.arn
}

resource "aws_efs_file_system" "shared" {
  for_each  = toset(["uploads", "reports"])
  encrypted = true
  tags = {
    Purpose   = each.key
    ManagedBy = "terraform"
  }
}
