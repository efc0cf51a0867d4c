resource "aws_api_gateway_rest_api" "api" {
  name = "shop"
}

resource "aws_api_gateway_resource" "legacy" {
  rest_api_id = aws_api_gateway_rest_api.api.id
  parent_id   = aws_api_gateway_rest_api.api.root_resource_id
  path_part   = "v1"
}

resource "aws_api_gateway_resource" "current" {
  rest_api_id = aws_api_gateway_rest_api.api.id
  parent_id   = aws_api_gateway_rest_api.api.root_resource_id
  path_part   = "v2"
}

resource "aws_api_gateway_resource" "list_a" {
  rest_api_id = aws_api_gateway_rest_api.api.id
  parent_id   = aws_api_gateway_resource.current.id
  path_part   = "orders"
}

resource "aws_api_gateway_resource" "list_b" {
  rest_api_id = aws_api_gateway_rest_api.api.id
  parent_id   = aws_api_gateway_resource.legacy.id
  path_part   = "orders"
}

resource "aws_api_gateway_resource" "item_a" {
  rest_api_id = aws_api_gateway_rest_api.api.id
  parent_id   = aws_api_gateway_resource.list_b.id
  path_part   = "{id}"
}

resource "aws_api_gateway_resource" "item_b" {
  rest_api_id = aws_api_gateway_rest_api.api.id
  parent_id   = aws_api_gateway_resource.list_a.id
  path_part   = "{id}"
}

resource "aws_api_gateway_method" "get_a" {
  rest_api_id   = aws_api_gateway_rest_api.api.id
  resource_id   = aws_api_gateway_resource.item_a.id
  http_method   = "GET"
  authorization = "AWS_IAM"
}

resource "aws_api_gateway_method" "get_b" {
  rest_api_id   = aws_api_gateway_rest_api.api.id
  resource_id   = aws_api_gateway_resource.item_b.id
  http_method   = "GET"
  authorization = "AWS_IAM"
}

resource "aws_api_gateway_integration" "mock_a" {
  rest_api_id = aws_api_gateway_rest_api.api.id
  resource_id = aws_api_gateway_resource.item_a.id
  http_method = aws_api_gateway_method.get_a.http_method
  type        = "MOCK"
}

resource "aws_api_gateway_integration" "mock_b" {
  rest_api_id = aws_api_gateway_rest_api.api.id
  resource_id = aws_api_gateway_resource.item_b.id
  http_method = aws_api_gateway_method.get_b.http_method
  type        = "MOCK"
}
