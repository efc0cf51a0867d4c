variable "image" {}

variable "subnet" {}

resource "aws_instance" "this" {
  ami           = var.image
  instance_type = "m6i.xlarge"
  subnet_id     = var.subnet
  user_data     = "<powershell>\nInstall-WindowsFeature NET-Framework-45-Core\n</powershell>\n"
  tags = {
    Name = "ci-builder"
  }
  lifecycle {
    ignore_changes = [ami, user_data]
  }
}
