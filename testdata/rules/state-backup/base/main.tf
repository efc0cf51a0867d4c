resource "terraform_data" "shard" {
  count = 12
  input = "shard-${count.index}"
}
