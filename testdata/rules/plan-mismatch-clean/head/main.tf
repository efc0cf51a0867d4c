variable "size" {}
variable "zones" { type = set(string) }
variable "days" { default = 7 }

resource "terraform_data" "db" {
  input            = "prod-orders"
  triggers_replace = var.size
}

module "queue" { source = "./queue" }

output "id" { value = terraform_data.db.id }
