run "only" {
  plan_options {
    target = [template_file.motd]
  }
}
