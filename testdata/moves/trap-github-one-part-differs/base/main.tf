resource "github_membership" "old" {
  username = "dev-one"
  role     = "admin"
}

resource "github_repository_collaborator" "old" {
  repository = "handbook"
  username   = "dev-one"
  permission = "triage"
}

resource "github_issue_label" "old" {
  repository  = "shop-api"
  name        = "needs-design"
  color       = "d4c5f9"
  description = "Waiting for a design"
}

resource "github_actions_variable" "old" {
  repository    = "handbook"
  variable_name = "DOCS_BUCKET"
  value         = "acme-docs"
}

resource "github_actions_environment_variable" "old" {
  repository    = "handbook"
  environment   = "staging"
  variable_name = "BASE_URL"
  value         = "https://docs.example.com"
}

resource "github_repository_file" "old" {
  repository = "handbook"
  branch     = "main"
  file       = "CODEOWNERS"
  content    = "* @acme/writers"
}

resource "github_branch_protection" "old" {
  repository_id          = "handbook"
  pattern                = "release/*"
  enforce_admins         = true
  require_signed_commits = true
}

resource "github_repository_webhook" "old" {
  repository = "handbook"
  events     = ["issues", "pull_request"]
  configuration {
    url          = "https://chat.example.com/hook"
    content_type = "json"
  }
}

resource "github_repository_autolink_reference" "old" {
  repository          = "handbook"
  key_prefix          = "OPS-"
  target_url_template = "https://tracker.example.com/<num>"
}

resource "github_actions_variable" "node" {
  repository    = "handbook"
  variable_name = "NODE_VERSION"
  value         = "20"
}
