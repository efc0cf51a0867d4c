variable "customer" { type = string }
variable "codename" { type = string }
variable "door" { type = number }
variable "branch" { type = string }
variable "copies" { type = number }

resource "local_file" "report" {
  filename = "out/${var.customer}-summary.txt"
  content  = "weekly"
}

resource "local_file" "brief" {
  filename = "out/${upper(substr(replace(var.codename, "-", ""), 0, 10))}.txt"
  content  = "short"
}

resource "local_file" "notes" {
  filename = "out/minutes.txt"
  content  = "notes"
}

resource "random_integer" "ticket" {
  min = 1
  max = var.door
}

resource "terraform_data" "office" {
  input = { entrance = var.door, branch = var.branch, copies = var.copies, floor = 4 }
}

output "entrance" { value = var.door }
