provider "google" {
  project = "acme-intake"
}

resource "google_document_ai_processor" "invoices" {
  location     = "eu"
  display_name = "Supplier invoices"
  type         = "INVOICE_PROCESSOR"
}

resource "google_document_ai_processor" "mailroom" {
  location     = "eu"
  display_name = "Mailroom"
  type         = "OCR_PROCESSOR"
}
