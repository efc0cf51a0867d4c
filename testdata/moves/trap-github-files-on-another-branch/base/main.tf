provider "github" {
  owner = "acme"
}

locals {
  repository = "payments-sdk"
}

resource "github_repository_file" "owners" {
  repository = local.repository
  branch     = "main"
  file       = ".github/CODEOWNERS"
  content    = "* @acme/sdk\n"
}

resource "github_repository_file" "security" {
  repository = local.repository
  branch     = "main"
  file       = "SECURITY.md"
  content    = "Write to security@example.com.\n"
}

resource "github_repository_file" "maintenance_owners" {
  repository = local.repository
  branch     = "release/3.x"
  file       = ".github/CODEOWNERS"
  content    = "* @acme/release-managers\n"
}

resource "github_branch_protection" "main" {
  repository_id           = local.repository
  pattern                 = "main"
  required_linear_history = true
}

resource "github_branch_protection" "maintenance" {
  repository_id           = local.repository
  pattern                 = "release/3.x"
  required_linear_history = true
}
