resource "null_resource" "notify" {
  provisioner "local-exec" {
    command = "echo notify"
  }
}

resource "terraform_data" "load_fixtures" {
  input = "fixtures"

  provisioner "local-exec" {
    command = "echo seed"
  }
}
