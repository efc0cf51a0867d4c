provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

resource "aws_sns_topic" "orders" {
  name = "orders"
}

locals {
  cidrs = ["198.51.100.0/24", "10.8.0.0/16", "10.9.4.0/22"]
}

resource "aws_security_group" "db" {
  name_prefix = "orders-db-"
  vpc_id      = "vpc-0b1c77a2f94e3d015"
}

resource "aws_vpc_security_group_ingress_rule" "db" {
  count             = length(local.cidrs)
  security_group_id = aws_security_group.db.id
  cidr_ipv4         = local.cidrs[count.index]
  ip_protocol       = "tcp"
  from_port         = 5432
  to_port           = 5432
}

resource "aws_sqs_queue" "mail" {
  name = "orders-mail"
}

resource "aws_sqs_queue" "audit" {
  name = "orders-audit"
}

resource "aws_sns_topic_subscription" "mail" {
  topic_arn = aws_sns_topic.orders.arn
  protocol  = "sqs"
  endpoint  = aws_sqs_queue.mail.arn
}

resource "aws_sns_topic_subscription" "audit" {
  topic_arn            = aws_sns_topic.orders.arn
  protocol             = "sqs"
  endpoint             = aws_sqs_queue.audit.arn
  raw_message_delivery = true
}

resource "aws_efs_file_system" "uploads" {
  encrypted = true
  tags = {
    Purpose = "uploads"
  }
}

resource "aws_efs_file_system" "reports" {
  encrypted = true
  tags = {
    Purpose = "reports"
  }
}
