resource "terraform_data" "old_anchor" {
  input = "start"
}
