resource "terraform_data" "zone" {
  input = "zone-default"
}
