variable "parent" {
  type = object({ id = string })
}

variable "peers" {
  type = list(string)
}

variable "label" {
  default  = "tier"
  nullable = false
}

resource "terraform_data" "this" {
  input = "${var.label}/${var.parent.id}/${var.peers[2]}"
}

output "id" {
  value = terraform_data.this.id
}

output "all" {
  value = [terraform_data.this.id, var.parent.id]
}

output "label" {
  value = var.label
}

output "where" {
  value = path.module
}
