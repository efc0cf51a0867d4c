provider "google" {
  project = "acme-docs"
}

locals {
  prefixes = ["scans", "invoices", "photos"]
}

module "intake" {
  source   = "./modules/intake"
  for_each = toset(local.prefixes)
  prefix   = each.key
  bucket   = "acme-docs-uploads"
}
