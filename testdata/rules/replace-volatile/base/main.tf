resource "terraform_data" "build" {
  triggers_replace = timestamp()
}
