resource "random_pet" "suffix" {
  length = 2
}

resource "aws_cloudwatch_log_group" "app" {
  name = "app-${random_pet.suffix.id}"
}
