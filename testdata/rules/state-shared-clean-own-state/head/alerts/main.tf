resource "terraform_data" "topic" {
  input = "alerts"
}
