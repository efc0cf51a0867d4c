variable "db" {
  type = string
}
