data "template_file" "node" {
  count    = 2
  template = file("${path.module}/node.tpl")

  vars = {
    index = count.index
  }
}

data "template_file" "site" {
  for_each = { a = 1, b = 2 }
  template = file("${path.module}/node.tpl")

  vars = {
    index = each.value
  }
}

data "template_file" "bare" {
  template = "no vars"
}

data "cloudinit_config" "all" {
  dynamic "part" {
    for_each = data.template_file.site

    content {
      filename = part.key
      content  = part.value.rendered
    }
  }
}

locals {
  escaped = merge(data.template_file.site, {})
}

resource "terraform_data" "all" {
  triggers_replace = {
    ids       = data.template_file.node.*.id
    first_id  = data.template_file.node[0].id
    second_id = data.template_file.node.*.id[1]
    vars      = data.template_file.node[*].vars
    mixed     = [for node in data.template_file.node : "${node.id} ${node.rendered}"]
    text      = "%{for node in data.template_file.node}${node.rendered}%{endfor}"
    keys      = keys(data.template_file.site)
    escaped   = local.escaped
    maybe     = try(data.template_file.node[5].rendered, "none")
    one       = one(data.template_file.bare[*].id)
    bare      = data.template_file.bare
    parts     = data.cloudinit_config.all.rendered
  }
}
