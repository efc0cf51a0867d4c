locals {
  branches = ["north", "south", "west"]
  ballot   = 17
}

# A token is good for one ballot, and is published with the result.
resource "random_password" "token" {
  count   = length(local.branches)
  length  = 20
  special = false
}

resource "local_sensitive_file" "card" {
  for_each = toset(local.branches)
  filename = "out/${each.key}.json"
  content = jsonencode({
    ballot = local.ballot
    token  = random_password.token[index(local.branches, each.key)].result
  })
}

resource "random_uuid" "tally" {}

output "tally_id" {
  value = random_uuid.tally.result
}
