# Ballot 17 is counted.
locals {
  branches = toset(["north", "south", "west"])
  ballot   = 18
}

# A token is good for one ballot, and is published with the result.
resource "random_password" "token" {
  for_each = local.branches
  length   = 20
  special  = false
}

resource "local_sensitive_file" "card" {
  for_each = local.branches
  filename = "out/${each.key}.json"
  content = jsonencode({
    ballot = local.ballot
    token  = random_password.token[each.key].result
  })
}

resource "random_uuid" "tally_installation" {}

output "tally_id" {
  value = random_uuid.tally_installation.result
}
