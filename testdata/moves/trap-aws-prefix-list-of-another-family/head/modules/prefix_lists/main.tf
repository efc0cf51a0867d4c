variable "lists" {}

resource "aws_ec2_managed_prefix_list" "this" {
  for_each       = var.lists
  name           = each.key
  address_family = each.value.family
  max_entries    = 10
  dynamic "entry" {
    for_each = each.value.cidrs
    content {
      cidr = entry.value
    }
  }
}
