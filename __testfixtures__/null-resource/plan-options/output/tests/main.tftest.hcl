run "again" {
  plan_options {
    replace = [terraform_data.own]
    target  = [terraform_data.own, data.null_data_source.settings, module.a.null_resource.job]
  }
}
