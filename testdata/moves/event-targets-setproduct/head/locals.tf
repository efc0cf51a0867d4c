locals {
  sources  = ["health", "guardduty"]
  channels = ["pager", "chat"]
}
