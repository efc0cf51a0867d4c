variable "name" {}

variable "schedule" {}

resource "aws_glue_catalog_database" "this" {
  name        = "sales_${var.name}"
  description = "Sales data, ${var.name} layer"
}

resource "aws_glue_crawler" "this" {
  name          = "sales-${var.name}"
  database_name = aws_glue_catalog_database.this.name
  role          = "glue-crawler"
  schedule      = var.schedule
  s3_target {
    path = "s3://acme-lake/${var.name}/"
  }
}

output "database" {
  value = aws_glue_catalog_database.this.name
}
