locals {
  team = "billing"
}

resource "aws_iam_group" "team" {
  name = "${local.team}-admins"
}
