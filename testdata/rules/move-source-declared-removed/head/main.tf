resource "terraform_data" "queue" {
  input = "q"
}

removed {
  from = terraform_data.queue

  lifecycle {
    destroy = false
  }
}
