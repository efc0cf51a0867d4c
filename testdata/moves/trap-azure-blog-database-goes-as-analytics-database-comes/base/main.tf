provider "azurerm" {
  features {}
}

resource "azurerm_resource_group" "main" {
  name     = "rg-marketing"
  location = "westeurope"
}

resource "random_string" "blog_suffix" {
  length  = 6
  special = false
  upper   = false
}

resource "random_password" "blog_db" {
  length  = 28
  special = false
}

resource "azurerm_mysql_flexible_server" "blog" {
  name                   = "mysql-blog-${random_string.blog_suffix.result}"
  resource_group_name    = azurerm_resource_group.main.name
  location               = azurerm_resource_group.main.location
  sku_name               = "B_Standard_B2s"
  version                = "8.0.21"
  administrator_login    = "wordpress"
  administrator_password = random_password.blog_db.result
  tags = {
    application = "wordpress"
  }
}

resource "azurerm_mysql_flexible_server_firewall_rule" "blog_azure" {
  name                = "AllowAzure"
  resource_group_name = azurerm_resource_group.main.name
  server_name         = azurerm_mysql_flexible_server.blog.name
  start_ip_address    = "0.0.0.0"
  end_ip_address      = "0.0.0.0"
}

output "wordpress_db_host" {
  value = azurerm_mysql_flexible_server.blog.fqdn
}
