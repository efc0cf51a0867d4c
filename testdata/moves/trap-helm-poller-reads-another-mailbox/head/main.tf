provider "helm" {}

# Only monitoring writes to this mailbox, and only the poller reads it.
resource "random_password" "alert_mailbox" {
  length  = 24
  special = false
}

resource "helm_release" "poller" {
  name      = "mail-poller"
  namespace = "helpdesk"
  chart     = "./charts/poller"
  values = [yamlencode({
    imap = {
      server   = "imap.acme.example"
      mailbox  = "alert"
      password = random_password.alert_mailbox.result
    }
  })]
}
