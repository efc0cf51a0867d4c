locals {
  nodes = toset(["ash", "birch", "cedar"])
}

resource "random_uuid" "node" {
  for_each = local.nodes
}

resource "local_file" "node" {
  for_each = local.nodes
  filename = "out/${each.key}.yaml"
  content  = yamlencode({ node_id = random_uuid.node[each.key].result, server = true })
}
