terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

resource "aws_kms_key" "this" {
  description         = "Customer export encryption"
  enable_key_rotation = true
}
