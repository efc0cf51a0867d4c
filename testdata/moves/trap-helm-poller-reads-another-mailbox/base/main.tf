provider "helm" {}

# The front office signs in to this mailbox too.
resource "random_password" "info_mailbox" {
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
      mailbox  = "info"
      password = random_password.info_mailbox.result
    }
  })]
}
