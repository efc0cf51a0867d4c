lifetime_years = {
  backup  = 50
  webhook = 25
}
