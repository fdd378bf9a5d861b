module "nodes" {
  source      = "./nodes"
  nodes_count = 2
}

output "names" {
  value = "${module.nodes.names}"
}
