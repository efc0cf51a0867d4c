resource "terraform_data" "jobs" {
  input = "jobs-${terraform.workspace}"
}
