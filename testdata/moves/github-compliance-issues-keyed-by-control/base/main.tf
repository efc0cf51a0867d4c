provider "github" {
  owner = "acme"
}

locals {
  titles = ["Review production access", "Run the restore drill", "Review vendor contracts"]
}

resource "github_issue_label" "audit" {
  repository = "governance"
  name       = "compliance"
  color      = "5319e7"
}

resource "github_issue" "checklist" {
  count      = length(local.titles)
  repository = "governance"
  title      = local.titles[count.index]
  body       = "Attach the evidence before closing."
  labels     = [github_issue_label.audit.name]
}
