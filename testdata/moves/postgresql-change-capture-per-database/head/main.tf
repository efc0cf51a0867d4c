provider "postgresql" {
  expected_version = "16.0.0"
}

module "capture" {
  source = "./modules/capture"
  for_each = {
    orders = ["orders", "refunds"]
    stock  = ["items"]
  }
  database = each.key
  tables   = each.value
}
