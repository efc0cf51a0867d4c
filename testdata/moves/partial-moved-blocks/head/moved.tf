moved {
  from = tls_private_key.key[0]
  to   = tls_private_key.host["runner"]
}

moved {
  from = tls_private_key.key[1]
  to   = tls_private_key.host["bastion"]
}

moved {
  from = local_file.pub[0]
  to   = local_file.public_key["runner"]
}
