variable "env" {
  type    = string
  default = "green"
}

module "app" {
  source = "./modules/app"
  name   = var.env
}

resource "local_file" "host" {
  filename = "out/host.conf"
  content  = "host ${module.app.id}"
}

resource "terraform_data" "note" {
  input = local_file.host.id
}

resource "terraform_data" "hook" {
  triggers_replace = terraform_data.note.output
}
