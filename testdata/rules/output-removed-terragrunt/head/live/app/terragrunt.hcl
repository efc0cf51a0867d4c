terraform {
  source = "../../modules/app"
}

dependency "db" {
  config_path = "../db"
}

inputs = {
  db = dependency.db.outputs.endpoint
}
