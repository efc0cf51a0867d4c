resource "terraform_data" "keep" {
  input = "kept"
}
