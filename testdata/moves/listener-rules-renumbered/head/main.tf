resource "aws_vpc" "main" {
  cidr_block = "10.8.0.0/16"
}

resource "aws_subnet" "edge" {
  count             = 2
  vpc_id            = aws_vpc.main.id
  cidr_block        = "10.8.${count.index}.0/24"
  availability_zone = ["eu-west-1a", "eu-west-1b"][count.index]
}

resource "aws_lb" "edge" {
  name     = "edge"
  internal = true
  subnets  = aws_subnet.edge[*].id
}

resource "aws_lb_target_group" "app" {
  for_each = toset(["shop", "blog", "help"])
  name     = each.key
  port     = 80
  protocol = "HTTP"
  vpc_id   = aws_vpc.main.id
}

locals {
  priorities = {
    help = 10
    shop = 20
    blog = 30
  }
}

resource "aws_lb_listener" "visitors" {
  load_balancer_arn = aws_lb.edge.arn
  port              = 80
  protocol          = "HTTP"
  default_action {
    type = "fixed-response"
    fixed_response {
      content_type = "text/plain"
      status_code  = "403"
    }
  }
}

resource "aws_lb_listener_rule" "visitors" {
  for_each     = local.priorities
  listener_arn = aws_lb_listener.visitors.arn
  priority     = each.value
  action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.app[each.key].arn
  }
  condition {
    host_header {
      values = ["${each.key}.example.com"]
    }
  }
}

resource "aws_lb_listener" "staff" {
  load_balancer_arn = aws_lb.edge.arn
  port              = 8080
  protocol          = "HTTP"
  default_action {
    type = "fixed-response"
    fixed_response {
      content_type = "text/plain"
      status_code  = "403"
    }
  }
}

resource "aws_lb_listener_rule" "staff" {
  for_each     = local.priorities
  listener_arn = aws_lb_listener.staff.arn
  priority     = each.value
  action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.app[each.key].arn
  }
  condition {
    host_header {
      values = ["${each.key}.example.com"]
    }
  }
}
