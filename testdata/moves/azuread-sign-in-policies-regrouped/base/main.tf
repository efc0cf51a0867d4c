provider "azuread" {}

resource "azuread_named_location" "hq" {
  display_name = "Headquarters"
  ip {
    ip_ranges = ["203.0.113.0/26"]
    trusted   = true
  }
}

resource "azuread_named_location" "depot" {
  display_name = "Depot"
  ip {
    ip_ranges = ["198.51.100.8/29"]
    trusted   = true
  }
}

resource "azuread_conditional_access_policy" "ca001" {
  display_name = "CA001 Require MFA away from headquarters"
  state        = "enabled"
  conditions {
    client_app_types = ["all"]
    applications {
      included_applications = ["All"]
    }
    users {
      included_users = ["All"]
    }
    locations {
      included_locations = ["All"]
      excluded_locations = [azuread_named_location.hq.object_id]
    }
  }
  grant_controls {
    operator          = "OR"
    built_in_controls = ["mfa"]
  }
}

resource "azuread_conditional_access_policy" "ca002" {
  display_name = "CA002 Block legacy clients"
  state        = "enabledForReportingButNotEnforced"
  conditions {
    client_app_types = ["other"]
    applications {
      included_applications = ["All"]
    }
    users {
      included_users = ["All"]
    }
    locations {
      included_locations = ["All"]
      excluded_locations = [azuread_named_location.depot.object_id]
    }
  }
  grant_controls {
    operator          = "OR"
    built_in_controls = ["block"]
  }
}
