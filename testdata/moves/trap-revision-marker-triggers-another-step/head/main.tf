variable "tiles_revision" {
  default = 1
}

variable "geocoder_revision" {
  default = 1
}

module "tiles" {
  source     = "./modules/tiles"
  generation = var.tiles_revision
}

module "geocoder" {
  source   = "./modules/geocoder"
  revision = var.geocoder_revision
}
