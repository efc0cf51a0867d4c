resource "random_pet" "worker" {
  count = 2
}

resource "terraform_data" "pool" {
  input = random_pet.worker[*].id
}

resource "local_file" "hosts" {
  filename = "out/hosts.conf"
  content  = join(",", random_pet.worker[*].id)
}
