provider "azuread" {}

locals {
  staff = {
    registrar      = "2a7c91e4-5b30-4d86-9f12-e08b6c3d7a45"
    north_office   = "68f0d2b7-c419-4a53-8e6d-31a5f9c0b782"
    harbour_office = "d35b8a60-1e7f-4c92-a04b-7f2c6e91d538"
  }
}

locals {
  campuses = {
    nth = {
      title = "North campus"
      staff = ["north_office", "registrar"]
    }
    hbr = {
      title = "Harbour campus"
      about = "Includes the marine lab"
      staff = ["harbour_office", "registrar"]
    }
  }
}

module "campus" {
  source   = "./modules/campus"
  for_each = local.campuses
  title    = each.value.title
  about    = try(each.value.about, null)
  members = {
    for s in each.value.staff : s => local.staff[s]
  }
}
