resource "github_membership" "docs" {
  username = "dev-nine"
  role     = "admin"
}

resource "github_repository_collaborator" "docs" {
  repository = "handbook"
  username   = "dev-nine"
  permission = "triage"
}

resource "github_issue_label" "docs" {
  repository  = "shop-web"
  name        = "needs-design"
  color       = "d4c5f9"
  description = "Waiting for a design"
}

resource "github_actions_variable" "docs" {
  repository    = "handbook"
  variable_name = "CACHE_BUCKET"
  value         = "acme-docs"
}

resource "github_actions_environment_variable" "docs" {
  repository    = "handbook"
  environment   = "preview"
  variable_name = "BASE_URL"
  value         = "https://docs.example.com"
}

resource "github_repository_file" "docs" {
  repository = "handbook"
  branch     = "main"
  file       = "docs/OWNERS"
  content    = "* @acme/writers"
}

resource "github_branch_protection" "docs" {
  repository_id          = "handbook"
  pattern                = "hotfix/*"
  enforce_admins         = true
  require_signed_commits = true
}

resource "github_repository_webhook" "docs" {
  repository = "handbook"
  events     = ["issues", "pull_request"]
  configuration {
    url          = "https://audit.example.com/hook"
    content_type = "json"
  }
}

resource "github_repository_autolink_reference" "docs" {
  repository          = "handbook"
  key_prefix          = "SEC-"
  target_url_template = "https://tracker.example.com/<num>"
}

resource "github_actions_variable" "runtime" {
  repository    = "handbook"
  variable_name = "NODE_VERSION"
  value         = "24"
}
