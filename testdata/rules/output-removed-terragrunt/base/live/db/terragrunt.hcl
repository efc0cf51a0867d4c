terraform {
  source = "../../modules/db"
}
