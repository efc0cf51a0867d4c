resource "terraform_data" "old_s00000" {
  input = terraform_data.old_anchor.id
}
