resource "local_file" "books" {
  filename = "ledger.csv"
  content  = "id,amount"
}
