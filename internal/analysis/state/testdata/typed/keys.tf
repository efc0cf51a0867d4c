locals { keys = ["a", "b"] }

resource "terraform_data" "each" { for_each = toset(local.keys) }
