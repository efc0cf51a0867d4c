locals {
  stores = [3, 8, 12]
}

# Stores 3, 8 and 12 are Leeds, York and Hull.
resource "random_password" "till" {
  count   = length(local.stores)
  length  = 40
  special = false
}

resource "local_sensitive_file" "gateway" {
  filename = "out/till-gateway.json"
  content = jsonencode({
    first_lane = {
      store   = local.stores[0]
      api_key = random_password.till[0].result
    }
    second_lane = {
      store   = local.stores[1]
      api_key = random_password.till[1].result
    }
    third_lane = {
      store   = local.stores[2]
      api_key = random_password.till[2].result
    }
  })
}
