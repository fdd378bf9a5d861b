locals {
  node = [for i in range(2) : templatefile("${path.module}/node.tpl", {
    index = i
  })]

  node_vars = [for i in range(2) : tomap({
    index = tostring(i)
  })]

  site = { for key, value in { a = 1, b = 2 } : key => templatefile("${path.module}/node.tpl", {
    index = value
  }) }

  site_template = { for key, value in { a = 1, b = 2 } : key => file("${path.module}/node.tpl") }

  site_vars = { for key, value in { a = 1, b = 2 } : key => tomap({
    index = tostring(value)
  }) }

  site_object = { for key, value in { a = 1, b = 2 } : key => {
    filename = tostring(null)
    id       = sha256(local.site[key])
    rendered = local.site[key]
    template = local.site_template[key]
    vars     = local.site_vars[key]
  } }

  bare = "no vars"

  bare_template = "no vars"

  bare_vars = (true ? null : tomap({ type = "" }))

  bare_object = {
    filename = tostring(null)
    id       = sha256(local.bare)
    rendered = local.bare
    template = local.bare_template
    vars     = local.bare_vars
  }
}

data "cloudinit_config" "all" {
  dynamic "part" {
    for_each = local.site

    content {
      filename = part.key
      content  = part.value
    }
  }
}

locals {
  escaped = merge(local.site_object, {})
}

resource "terraform_data" "all" {
  triggers_replace = {
    ids       = [for text in local.node : sha256(text)]
    first_id  = sha256(local.node[0])
    second_id = [for text in local.node : sha256(text)][1]
    vars      = local.node_vars
    mixed     = [for node in local.node : "${sha256(node)} ${node}"]
    text      = "%{for node in local.node}${node}%{endfor}"
    keys      = keys(local.site)
    escaped   = local.escaped
    maybe     = try(local.node[5], "none")
    one       = one([sha256(local.bare)])
    bare      = local.bare_object
    parts     = data.cloudinit_config.all.rendered
  }
}
