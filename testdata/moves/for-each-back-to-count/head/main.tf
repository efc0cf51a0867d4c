locals {
  nodes = ["cedar", "ash", "birch"]
}

resource "random_uuid" "node" {
  count = length(local.nodes)
}

resource "local_file" "node" {
  count    = length(local.nodes)
  filename = "out/${element(local.nodes, count.index)}.yaml"
  content  = yamlencode({ node_id = element(random_uuid.node[*].result, count.index), server = true })
}
