variable "rates" {}

resource "vault_quota_rate_limit" "this" {
  for_each = var.rates
  name     = "${trimsuffix(each.key, "/")}-rate"
  path     = each.key
  rate     = each.value
}
