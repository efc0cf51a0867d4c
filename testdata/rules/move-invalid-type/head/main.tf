resource "terraform_data" "seed" {}

moved {
  from = random_pet.name
  to   = terraform_data.seed
}
