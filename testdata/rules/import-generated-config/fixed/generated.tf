resource "random_string" "suffix" {
  length           = 8
  lower            = true
  min_lower        = 0
  min_numeric      = 0
  min_special      = 0
  min_upper        = 0
  numeric          = true
  special          = true
  upper            = true
}
