module "credentials" {
  source = "./modules/credentials"
  dir    = "pgbouncer"
}
