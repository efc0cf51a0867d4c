resource "random_shuffle" "drill_order" {
  input        = ["a", "b", "c", "d"]
  result_count = 2
}

resource "local_file" "drill_order" {
  filename = "out/drill_order.txt"
  content  = join(",", random_shuffle.drill_order.result)
}

resource "random_pet" "site" {
  prefix = "shop"
}
