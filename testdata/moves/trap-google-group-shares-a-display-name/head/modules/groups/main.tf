variable "groups" {}

resource "google_cloud_identity_group" "team" {
  count        = length(var.groups)
  parent       = "customers/C03k9x2mq"
  display_name = var.groups[count.index].title
  labels = {
    "cloudidentity.googleapis.com/groups.discussion_forum" = ""
  }
  group_key {
    id = var.groups[count.index].email
  }
}
