terraform {
  source = "../../code/api"
}
