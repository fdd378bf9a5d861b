run "again" {
  plan_options {
    replace = [null_resource.own]
    target  = [null_resource.own, data.null_data_source.settings, module.a.null_resource.job]
  }
}
