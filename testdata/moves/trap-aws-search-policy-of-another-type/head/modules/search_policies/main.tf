variable "public" {}

resource "aws_opensearchserverless_security_policy" "catalog" {
  name = "catalog"
  type = "network"
  policy = jsonencode([{
    Rules = [{
      ResourceType = "collection"
      Resource     = ["collection/catalog"]
    }]
    AllowFromPublic = var.public
  }])
}

resource "aws_opensearchserverless_security_policy" "audit" {
  name = "audit"
  type = "network"
  policy = jsonencode([{
    Rules = [{
      ResourceType = "collection"
      Resource     = ["collection/audit"]
    }]
    AllowFromPublic = var.public
  }])
}
