variable "layers" {}

resource "aws_glue_catalog_database" "layer" {
  count = length(var.layers)
  name  = "sales_${var.layers[count.index]}"
}

resource "aws_glue_crawler" "layer" {
  count         = length(var.layers)
  name          = "sales-${var.layers[count.index]}"
  database_name = aws_glue_catalog_database.layer[count.index].name
  role          = "glue-crawler"
  schedule      = "cron(0 1 * * ? *)"
  s3_target {
    path = "s3://acme-lake/${var.layers[count.index]}/"
  }
}

resource "aws_athena_workgroup" "analysts" {
  name = "analysts"
}

resource "aws_athena_named_query" "revenue" {
  name      = "daily-revenue"
  workgroup = aws_athena_workgroup.analysts.name
  database  = aws_glue_catalog_database.layer[1].name
  query     = "SELECT day, sum(total) FROM orders GROUP BY day"
}

resource "aws_athena_named_query" "refunds" {
  name      = "open-refunds"
  workgroup = aws_athena_workgroup.analysts.name
  database  = aws_glue_catalog_database.layer[1].name
  query     = "SELECT * FROM refunds WHERE settled_at IS NULL"
}
