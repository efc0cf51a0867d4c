provider "vault" {}

resource "vault_mount" "legal" {
  path = "legal"
  type = "kv-v2"
}

resource "vault_mount" "design" {
  path = "design"
  type = "kv-v2"
}

resource "vault_policy" "legal_read" {
  name = "legal-read"
  policy = jsonencode({
    path = {
      "legal/*" = {
        capabilities = ["read"]
      }
    }
  })
}

resource "vault_policy" "design_read" {
  name = "design-read"
  policy = jsonencode({
    path = {
      "design/*" = {
        capabilities = ["read"]
      }
    }
  })
}
