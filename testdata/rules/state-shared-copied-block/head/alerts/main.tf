resource "terraform_data" "role" {
  triggers_replace = "alerts"
}
