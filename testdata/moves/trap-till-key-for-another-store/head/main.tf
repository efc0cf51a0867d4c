# Hull, store 12, has closed.
locals {
  stores = {
    leeds = 3
    york  = 8
    derby = 47
  }
}

resource "random_password" "till" {
  for_each = local.stores
  length   = 40
  special  = false
}

resource "local_sensitive_file" "gateway" {
  filename = "out/till-gateway.json"
  content = jsonencode({
    first_lane = {
      store   = local.stores.leeds
      api_key = random_password.till["leeds"].result
    }
    second_lane = {
      store   = local.stores.york
      api_key = random_password.till["york"].result
    }
    third_lane = {
      store   = local.stores.derby
      api_key = random_password.till["derby"].result
    }
  })
}
