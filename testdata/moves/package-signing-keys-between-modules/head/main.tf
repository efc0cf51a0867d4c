module "channel" {
  source   = "./modules/channel"
  for_each = toset(["stable", "nightly"])
  name     = each.key
}

resource "random_uuid" "mirror_id" {}

output "mirror_id" {
  value = random_uuid.mirror_id.result
}
