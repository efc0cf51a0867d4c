provider "azurerm" {
  features {}
}

locals {
  share = "https://stacmedepot.file.core.windows.net/config"
}

resource "azurerm_storage_share_file" "notice" {
  name              = "NOTICE.txt"
  storage_share_url = local.share
  source            = "files/notice.txt"
}

resource "azurerm_storage_share_file" "settings" {
  name              = "settings.json"
  storage_share_url = local.share
  source            = "files/kiosk.json"
}
