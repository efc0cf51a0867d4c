provider "github" {
  owner = "acme"
}

resource "github_release" "bootloader" {
  repository       = "firmware"
  tag_name         = "bootloader-2.3.0"
  target_commitish = "main"
  name             = "Bootloader"
  draft            = false
  prerelease       = false
}

resource "github_release" "recovery" {
  repository       = "firmware"
  tag_name         = "gateway-recovery-1.0.0"
  target_commitish = "board/gateway"
  name             = "Recovery image"
  draft            = false
  prerelease       = false
}

resource "github_repository_milestone" "certification" {
  owner      = "acme"
  repository = "firmware"
  title      = "Radio certification"
  due_date   = "2027-03-31"
}

resource "github_repository_milestone" "pilot" {
  owner      = "acme"
  repository = "firmware"
  title      = "Field pilot"
  due_date   = "2027-05-31"
}
