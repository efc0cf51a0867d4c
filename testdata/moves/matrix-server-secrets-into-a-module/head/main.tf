module "homeserver" {
  source          = "./modules/synapse"
  server_name     = "chat.example.com"
  max_upload_size = "100M"
}
