resource "terraform_data" "new_anchor" {
  input = "start"
}
