variable "project" {}

variable "support" {}

resource "google_service_account" "this" {
  account_id   = "cloud-build"
  display_name = "Builds"
}

locals {
  grants = {
    build-logs = {
      role   = "logging.logWriter"
      member = google_service_account.this.member
      when   = {}
    }
    build-signing = {
      role   = "secretmanager.secretAccessor"
      member = google_service_account.this.member
      when = {
        signing = "resource.name.startsWith('projects/731058264913/secrets/signing-')"
      }
    }
    support-invoices = {
      role   = "storage.objectViewer"
      member = var.support
      when = {
        invoices = "resource.name.startsWith('projects/_/buckets/acme-invoices/')"
      }
    }
    support-replica = {
      role   = "cloudsql.client"
      member = var.support
      when = {
        replica = "resource.name.endsWith('/shop-replica')"
      }
    }
  }
}

resource "google_project_iam_member" "this" {
  for_each = local.grants
  project  = var.project
  role     = "roles/${each.value.role}"
  member   = each.value.member
  dynamic "condition" {
    for_each = each.value.when
    content {
      title      = condition.key
      expression = condition.value
    }
  }
}
