provider "google" {
  project = "acme-intake"
}

locals {
  processors = {
    invoices = {
      title = "Supplier invoices"
      type  = "INVOICE_PROCESSOR"
    }
    mailroom = {
      title = "Mailroom"
      type  = "FORM_PARSER_PROCESSOR"
    }
  }
}

resource "google_document_ai_processor" "this" {
  for_each     = local.processors
  location     = "eu"
  display_name = each.value.title
  type         = each.value.type
}
