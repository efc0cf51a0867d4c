resource "aws_sns_topic" "orders" {
  name = "orders"
}

module "emails" {
  source    = "./modules/consumer"
  name      = "emails"
  topic_arn = aws_sns_topic.orders.arn
}

module "invoices" {
  source    = "./modules/consumer"
  name      = "invoices"
  topic_arn = aws_sns_topic.orders.arn
}
