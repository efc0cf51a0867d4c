provider "github" {
  owner = "acme"
}

locals {
  images = {
    "bootloader-2.3.0" = {
      title  = "Bootloader"
      branch = "main"
    }
    "sensor-recovery-1.0.0" = {
      title  = "Recovery image"
      branch = "board/sensor"
    }
  }
  milestones = {
    Radio_certification = "2027-03-31"
    Field_pilot         = "2027-06-30"
  }
}

resource "github_release" "image" {
  for_each         = local.images
  repository       = "firmware"
  tag_name         = each.key
  target_commitish = each.value.branch
  name             = each.value.title
  draft            = false
  prerelease       = false
}

resource "github_repository_milestone" "this" {
  for_each   = local.milestones
  owner      = "acme"
  repository = "firmware"
  title      = replace(each.key, "_", " ")
  due_date   = each.value
}
