variable "vpc_id" {}

variable "subnet_ids" {}

variable "route_table_ids" {}

variable "services" {}

resource "aws_vpc_endpoint" "this" {
  for_each          = var.services
  vpc_id            = var.vpc_id
  service_name      = "com.amazonaws.eu-west-1.${each.key}"
  vpc_endpoint_type = each.value
  subnet_ids        = each.value == "Interface" ? var.subnet_ids : null
  route_table_ids   = each.value == "Gateway" ? var.route_table_ids : null
  tags = {
    Name = "core-${replace(each.key, ".", "-")}"
  }
}
