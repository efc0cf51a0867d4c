variable "secondaries" {
  default = ["ns2", "ns3", "ns4"]
}

module "key" {
  source   = "./modules/bind_key"
  for_each = toset(concat(var.secondaries, ["rndc"]))
  name     = each.key
}
