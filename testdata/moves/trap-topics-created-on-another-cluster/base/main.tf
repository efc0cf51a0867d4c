locals {
  brokers  = "kafka-dc1.example.com:9093"
  registry = "https://schemas.example.com"
}

resource "terraform_data" "create_topics" {
  triggers_replace = filesha256("kafka/topics.txt")
  input            = "kafka/topics.txt"
  provisioner "local-exec" {
    command = "sh scripts/kafka.sh ${self.input}"
    environment = {
      TARGET = local.brokers
    }
  }
}

resource "terraform_data" "set_quotas" {
  triggers_replace = filesha256("kafka/quotas.txt")
  input            = "kafka/quotas.txt"
  provisioner "local-exec" {
    command = "sh scripts/kafka.sh ${self.input}"
    environment = {
      TARGET = local.brokers
    }
  }
}

resource "terraform_data" "register_schemas" {
  triggers_replace = filesha256("kafka/order.avsc")
  input            = "kafka/order.avsc"
  provisioner "local-exec" {
    command = "sh scripts/kafka.sh ${self.input}"
    environment = {
      TARGET = local.registry
    }
  }
}

resource "local_file" "client_properties" {
  filename = "out/client.properties"
  content  = "bootstrap.servers=${local.brokers}\nschema.registry.url=${local.registry}\n"
}
