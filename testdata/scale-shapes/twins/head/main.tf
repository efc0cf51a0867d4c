variable "sites" {
  type    = set(string)
  default = ["s00000"]
}

resource "terraform_data" "reserve" {
  for_each = toset([for site in var.sites : "new-${site}"])
  input    = "idle"
}
