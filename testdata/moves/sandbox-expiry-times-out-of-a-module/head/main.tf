locals {
  leases = {
    sales    = 30
    training = 90
  }
}

resource "time_static" "opened" {
  for_each = local.leases
}

resource "time_offset" "lease_end" {
  for_each     = local.leases
  base_rfc3339 = time_static.opened[each.key].rfc3339
  offset_days  = each.value
}

resource "random_pet" "hostname" {
  for_each = local.leases
  length   = 2
}

resource "local_file" "sandbox" {
  for_each = local.leases
  filename = "out/${each.key}.yaml"
  content = yamlencode({
    host    = "${random_pet.hostname[each.key].id}.sandbox.example.com"
    created = time_static.opened[each.key].rfc3339
    expires = time_offset.lease_end[each.key].rfc3339
  })
}
