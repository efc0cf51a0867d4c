variable "sites" {
  type    = set(string)
  default = ["s00000"]
}

resource "terraform_data" "spare" {
  for_each = var.sites
  input    = "idle"
}
