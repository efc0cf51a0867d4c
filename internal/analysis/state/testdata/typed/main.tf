variable "on" {
  type    = bool
  default = "1"
}

variable "size" {
  type    = number
  default = "01"
}

variable "zones" {
  type    = set(string)
  default = ["b", 1, "b"]
}

resource "terraform_data" "new" {}
