provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  caches = toset(["sessions", "ratelimit"])
}

resource "aws_elasticache_user" "default" {
  for_each             = local.caches
  user_id              = "${each.key}-default"
  user_name            = "default"
  engine               = "redis"
  access_string        = "off -@all"
  no_password_required = true
}

resource "aws_elasticache_user_group" "cache" {
  for_each      = local.caches
  user_group_id = each.key
  engine        = "redis"
  user_ids      = [aws_elasticache_user.default[each.key].user_id]
}
