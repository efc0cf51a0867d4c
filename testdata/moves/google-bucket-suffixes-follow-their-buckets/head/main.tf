provider "google" {
  project = "acme-media"
}

module "bucket" {
  source   = "./modules/bucket"
  for_each = toset(["originals", "previews", "transcode"])
  purpose  = each.key
}
