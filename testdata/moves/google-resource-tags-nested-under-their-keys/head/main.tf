provider "google" {
  project = "acme-governance"
}

locals {
  tags = {
    backup-tier = {
      about  = "How often the resource is backed up"
      values = ["none", "daily", "hourly"]
    }
    personal-data = {
      about  = "Whose personal data is held"
      values = ["none", "customer"]
    }
  }
}

module "tag" {
  source   = "./modules/tag"
  for_each = local.tags
  name     = each.key
  about    = each.value.about
  values   = each.value.values
}
