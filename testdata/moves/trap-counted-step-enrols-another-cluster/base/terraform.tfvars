clusters = ["dev-west", "staging-west", "training-west"]
