provider "azurerm" {
  features {}
}

locals {
  share = "https://stacmedepot.file.core.windows.net/config"
}

module "files" {
  source = "./modules/share_files"
  share  = local.share
  files = {
    notice = {
      name   = "NOTICE.txt"
      source = "files/notice.txt"
    }
    settings = {
      name   = "settings.json"
      path   = "label-printer"
      source = "files/printer.json"
    }
  }
}
