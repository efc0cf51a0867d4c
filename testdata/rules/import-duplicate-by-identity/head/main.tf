resource "aws_cloudwatch_log_group" "app" {
  name = "app"
}

resource "aws_cloudwatch_log_group" "copy" {
  name = "app"
}

import {
  to       = aws_cloudwatch_log_group.copy
  identity = { name = "app" }
}
