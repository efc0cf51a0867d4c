provider "google" {
  project = "acme-identity"
}

locals {
  groups = [{
    email = "design@acme.example"
    title = "Design"
    }, {
    email = "legal@acme.example"
    title = "Legal"
    }, {
    email = "payments-oncall@acme.example"
    title = "On-call"
  }]
}

resource "google_cloud_identity_group" "team" {
  count        = length(local.groups)
  parent       = "customers/C03k9x2mq"
  display_name = local.groups[count.index].title
  labels = {
    "cloudidentity.googleapis.com/groups.discussion_forum" = ""
  }
  group_key {
    id = local.groups[count.index].email
  }
}
