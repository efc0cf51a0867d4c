provider "github" {
  owner = "acme"
}

locals {
  repository = "payments-sdk"
}

locals {
  files = {
    "main:.github/CODEOWNERS"        = "* @acme/sdk @acme/payments\n"
    "main:SECURITY.md"               = "Write to security@example.com.\n"
    "release/4.x:.github/CODEOWNERS" = "* @acme/release-managers\n"
  }
}

resource "github_repository_file" "managed" {
  for_each   = local.files
  repository = local.repository
  branch     = split(":", each.key)[0]
  file       = split(":", each.key)[1]
  content    = each.value
}

resource "github_branch_protection" "this" {
  for_each                = toset(["main", "release/4.x"])
  repository_id           = local.repository
  pattern                 = each.key
  required_linear_history = true
}
