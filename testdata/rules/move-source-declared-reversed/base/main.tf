resource "terraform_data" "queue" {
  input = "q"
}
