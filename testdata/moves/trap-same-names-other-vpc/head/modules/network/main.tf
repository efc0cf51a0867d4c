variable "cidr" {
  type = string
}

variable "create" {
  type    = bool
  default = true
}

locals {
  vpc_id = try(aws_vpc.this[0].id, "")
}

resource "aws_vpc" "this" {
  count      = var.create ? 1 : 0
  cidr_block = var.cidr
}

resource "aws_subnet" "this" {
  count      = var.create ? 1 : 0
  vpc_id     = local.vpc_id
  cidr_block = "10.8.1.0/24"
}

resource "aws_security_group" "this" {
  count  = var.create ? 1 : 0
  name   = "web"
  vpc_id = one(aws_vpc.this[*].id)
}

resource "aws_internet_gateway" "this" {
  count  = var.create ? 1 : 0
  vpc_id = element(concat(aws_vpc.this.*.id, [""]), 0)
}

resource "aws_lb_target_group" "this" {
  count       = var.create ? 1 : 0
  name_prefix = "web-"
  port        = 8080
  protocol    = "HTTP"
  vpc_id      = join("", aws_vpc.this[*].id)
}
