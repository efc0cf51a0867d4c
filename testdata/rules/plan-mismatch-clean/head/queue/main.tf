resource "terraform_data" "queue" {
  count = 2
}
