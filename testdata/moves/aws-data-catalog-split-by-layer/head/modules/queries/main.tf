variable "workgroup" {}

variable "database" {}

variable "queries" {}

resource "aws_athena_workgroup" "this" {
  name = var.workgroup
}

resource "aws_athena_named_query" "saved" {
  for_each  = var.queries
  name      = each.key
  workgroup = aws_athena_workgroup.this.name
  database  = var.database
  query     = each.value
}
