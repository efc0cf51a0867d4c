resource "terraform_data" "role" {
  input = "deploy"
}
