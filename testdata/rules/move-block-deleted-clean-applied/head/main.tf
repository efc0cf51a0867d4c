resource "terraform_data" "jobs" {
  input = "q"
}
