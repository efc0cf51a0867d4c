resource "terraform_data" "partition" {
  count = 2
  input = "shard-${count.index}"
}

moved {
  from = terraform_data.shard
  to   = terraform_data.partition
}
