resource "terraform_data" "this" {
  input = "patched"
}
