provider "postgresql" {
  expected_version = "16.0.0"
}

resource "random_password" "cdc_shop" {
  length  = 32
  special = false
}

resource "random_password" "cdc_wms" {
  length  = 32
  special = false
}

resource "postgresql_role" "cdc_shop" {
  name        = "cdc_orders"
  login       = true
  replication = true
  password    = random_password.cdc_shop.result
}

resource "postgresql_role" "cdc_wms" {
  name        = "cdc_stock"
  login       = true
  replication = true
  password    = random_password.cdc_wms.result
}

resource "postgresql_publication" "shop" {
  name     = "debezium"
  database = "orders"
  tables   = ["public.orders"]
}

resource "postgresql_publication" "wms" {
  name     = "debezium"
  database = "stock"
  tables   = ["public.items"]
}

resource "postgresql_replication_slot" "shop" {
  name     = "debezium_orders"
  database = "orders"
  plugin   = "pgoutput"
}

resource "postgresql_replication_slot" "wms" {
  name     = "debezium_stock"
  database = "stock"
  plugin   = "pgoutput"
}
