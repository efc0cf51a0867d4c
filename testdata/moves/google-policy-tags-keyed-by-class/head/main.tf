provider "google" {
  project = "acme-warehouse"
}

module "classification" {
  source = "./modules/taxonomy"
  title  = "Personal data"
  classes = {
    contact = {
      title       = "Contact"
      description = "Email addresses and phone numbers"
      reader      = "support"
    }
    birth_date = {
      title       = "Birth date"
      description = "Dates of birth"
      reader      = "risk"
    }
    bank_account = {
      title       = "Bank account"
      description = "IBANs"
      reader      = "finance"
    }
  }
}
