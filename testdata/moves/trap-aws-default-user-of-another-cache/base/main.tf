provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  caches = ["sessions", "leaderboard"]
}

resource "aws_elasticache_user" "default" {
  count                = length(local.caches)
  user_id              = "${local.caches[count.index]}-default"
  user_name            = "default"
  engine               = "redis"
  access_string        = "off -@all"
  no_password_required = true
}

resource "aws_elasticache_user_group" "cache" {
  count         = length(local.caches)
  user_group_id = local.caches[count.index]
  engine        = "redis"
  user_ids      = [aws_elasticache_user.default[count.index].user_id]
}
