provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  s3_use_path_style           = true
}

variable "env" { default = "prod" }

locals {
  name      = "audit"
  retention = 365
  owner     = "platform"
  ignored   = "first"
  ports     = [22, 443]
  teams     = toset(["red", "blue"])
  depth     = 2
  greeting  = "hello"
}

resource "aws_cloudwatch_log_group" "audit" {
  name              = "${var.env}-${local.name}"
  retention_in_days = local.retention
  tags              = { Owner = local.owner }
}

resource "aws_security_group" "admin" {
  name = "admin"
  dynamic "ingress" {
    for_each = local.ports
    content {
      from_port   = ingress.value
      to_port     = ingress.value
      protocol    = "tcp"
      cidr_blocks = ["192.0.2.0/24"]
    }
  }
}

resource "aws_iam_policy" "read" {
  name   = "read"
  policy = templatefile("${path.module}/policy.tftpl", { env = var.env })
}

resource "terraform_data" "script" {
  triggers_replace = filesha256("${path.module}/run.sh")
}

resource "terraform_data" "pinned" {
  input = local.ignored
  lifecycle { ignore_changes = [input] }
}

resource "terraform_data" "site" {
  for_each = fileset("${path.module}/sites", "*.txt")
}

module "queue" {
  source   = "./queue"
  for_each = local.teams
  depth    = local.depth
}

data "local_file" "motd" { filename = "${path.module}/motd.txt" }

output "greeting" { value = upper(local.greeting) }
