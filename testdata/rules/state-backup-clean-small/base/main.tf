resource "terraform_data" "shard" {
  count = 2
  input = "shard-${count.index}"
}
