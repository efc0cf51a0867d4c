resource "aws_api_gateway_rest_api" "shop" {
  name = "shop"
}

resource "aws_api_gateway_resource" "version" {
  for_each    = toset(["v1", "v2", "v3"])
  rest_api_id = aws_api_gateway_rest_api.shop.id
  parent_id   = aws_api_gateway_rest_api.shop.root_resource_id
  path_part   = each.key
}

resource "aws_api_gateway_resource" "orders" {
  for_each    = aws_api_gateway_resource.version
  rest_api_id = each.value.rest_api_id
  parent_id   = each.value.id
  path_part   = "orders"
}

resource "aws_api_gateway_resource" "order" {
  for_each    = aws_api_gateway_resource.orders
  rest_api_id = each.value.rest_api_id
  parent_id   = each.value.id
  path_part   = "{id}"
}

resource "aws_api_gateway_method" "get_order" {
  for_each      = aws_api_gateway_resource.order
  rest_api_id   = each.value.rest_api_id
  resource_id   = each.value.id
  http_method   = "GET"
  authorization = "AWS_IAM"
}

resource "aws_api_gateway_integration" "get_order" {
  for_each    = aws_api_gateway_method.get_order
  rest_api_id = each.value.rest_api_id
  resource_id = each.value.resource_id
  http_method = each.value.http_method
  type        = "MOCK"
}
