resource "random_shuffle" "canary_zones" {
  input        = ["a", "b", "c", "d"]
  result_count = 2
}

resource "local_file" "canary_zones" {
  filename = "out/canary_zones.txt"
  content  = join(",", random_shuffle.canary_zones.result)
}

resource "random_pet" "name" {
  prefix = "shop"
}
