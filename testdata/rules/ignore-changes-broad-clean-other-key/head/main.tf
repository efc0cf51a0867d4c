resource "terraform_data" "labels" {
  input = { owner = "ops", tier = "api" }

  lifecycle {
    ignore_changes = [input["owner"]]
  }
}
