resource "local_file" "ledger" {
  filename = "ledger.csv"
  content  = "id,amount"
}
