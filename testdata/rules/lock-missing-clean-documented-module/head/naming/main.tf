variable "words" {
  default = 2
}

resource "random_pet" "name" {
  length = var.words
}
