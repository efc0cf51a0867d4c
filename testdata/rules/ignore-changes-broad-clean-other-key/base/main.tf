resource "terraform_data" "labels" {
  input = { owner = "ops", tier = "web" }

  lifecycle {
    ignore_changes = [input["owner"]]
  }
}
