clusters = ["dev-west", "staging-west", "prod-east"]
