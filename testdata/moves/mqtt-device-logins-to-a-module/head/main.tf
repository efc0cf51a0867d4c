module "device" {
  source   = "./modules/device"
  for_each = toset(["boiler", "chiller", "gate", "meter"])
  name     = each.key
}

resource "local_sensitive_file" "broker_users" {
  filename = "out/broker/users"
  content  = join("\n", values(module.device)[*].entry)
}
