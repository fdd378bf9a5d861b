locals {
  config_rendered_2 = templatefile("${path.module}/config.tpl", {
    name = local.config.name
  })

  config-2 = templatefile("${path.module}/config.tpl", {
    name = "worker"
  })
}

output "values" {
  value = {
    first   = local.config_rendered_2
    second  = "<${local.config-2}>"
    status  = local.config_rendered
    map     = local.template_file.config.rendered
    text    = "data.template_file.config.rendered"
    escaped = "$${data.template_file.config.rendered}"
  }
}
