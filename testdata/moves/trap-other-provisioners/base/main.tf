resource "null_resource" "migrate" {
  provisioner "local-exec" {
    command = "echo migrate"
  }
}

resource "terraform_data" "seed" {
  input = "fixtures"

  provisioner "local-exec" {
    command = "echo seed"
  }
}
