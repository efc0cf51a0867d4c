provider "github" {
  owner = "acme"
}

locals {
  controls = {
    access-review = {
      title     = "Review production access"
      assignees = ["mira-k"]
    }
    restore-drill = {
      title = "Run the restore drill"
    }
    vendor-review = {
      title = "Review vendor contracts"
    }
  }
}

resource "github_issue_label" "compliance" {
  repository  = "governance"
  name        = "compliance"
  color       = "5319e7"
  description = "Evidence for the yearly audit"
}

resource "github_issue" "control" {
  for_each   = local.controls
  repository = "governance"
  title      = each.value.title
  body       = "Attach the evidence before closing."
  labels     = [github_issue_label.compliance.name]
  assignees  = try(each.value.assignees, null)
}
