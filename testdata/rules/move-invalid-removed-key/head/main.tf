removed {
  from = terraform_data.queue[0]

  lifecycle {
    destroy = false
  }
}
