variable "secondaries" {
  default = ["ns2", "ns3", "ns4"]
}

resource "random_bytes" "tsig" {
  count  = length(var.secondaries)
  length = 32
}

resource "local_sensitive_file" "tsig" {
  count    = length(var.secondaries)
  filename = "out/${var.secondaries[count.index]}.key"
  content  = <<-EOT
    key "${var.secondaries[count.index]}" {
      algorithm hmac-sha256;
      secret "${random_bytes.tsig[count.index].base64}";
    };
  EOT
}

resource "random_bytes" "rndc" {
  length = 32
}

resource "local_sensitive_file" "rndc" {
  filename = "out/rndc.key"
  content  = <<-EOT
    key "rndc" {
      algorithm hmac-sha256;
      secret "${random_bytes.rndc.base64}";
    };
  EOT
}
