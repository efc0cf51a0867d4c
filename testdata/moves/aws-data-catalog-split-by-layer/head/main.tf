provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

module "layer" {
  source = "./modules/layer"
  for_each = {
    bronze = "cron(0 * * * ? *)"
    silver = "cron(0 1 * * ? *)"
    gold   = "cron(0 2 * * ? *)"
  }
  name     = each.key
  schedule = each.value
}

module "queries" {
  source    = "./modules/queries"
  workgroup = "analysts"
  database  = module.layer["silver"].database
  queries = {
    daily-revenue = "SELECT day, sum(total) FROM orders GROUP BY day ORDER BY day"
    open-refunds  = "SELECT * FROM refunds WHERE settled_at IS NULL"
  }
}
