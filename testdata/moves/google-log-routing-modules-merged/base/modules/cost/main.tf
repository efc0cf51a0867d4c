variable "exclusions" {}

resource "google_logging_project_exclusion" "noise" {
  count  = length(var.exclusions)
  name   = var.exclusions[count.index][0]
  filter = var.exclusions[count.index][1]
}
