variable "offices" {}

variable "policies" {}

resource "azuread_named_location" "office" {
  for_each     = var.offices
  display_name = each.key
  ip {
    ip_ranges = each.value
    trusted   = true
  }
}

resource "azuread_conditional_access_policy" "this" {
  for_each     = var.policies
  display_name = each.value.title
  state        = "enabled"
  conditions {
    client_app_types = [each.value.clients]
    applications {
      included_applications = ["All"]
    }
    users {
      included_users = ["All"]
    }
    locations {
      included_locations = ["All"]
      excluded_locations = [azuread_named_location.office[each.value.except].object_id]
    }
  }
  grant_controls {
    operator          = "OR"
    built_in_controls = [each.value.control]
  }
}
