variable "names" { default = ["a", "b"] }
