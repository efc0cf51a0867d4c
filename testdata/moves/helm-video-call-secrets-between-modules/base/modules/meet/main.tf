variable "focus_password" {}

variable "bridge_password" {}

variable "recorder_password" {}

resource "helm_release" "this" {
  name      = "meet"
  namespace = "meet"
  chart     = "./charts/meet"
  values = [yamlencode({
    jicofo = {
      xmpp = {
        password = var.focus_password
      }
    }
    jvb = {
      xmpp = {
        password = var.bridge_password
      }
    }
    jibri = {
      xmpp = {
        password = var.recorder_password
      }
    }
  })]
}
