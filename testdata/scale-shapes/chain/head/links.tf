resource "terraform_data" "new_s00000" {
  input = terraform_data.new_anchor.id
}
