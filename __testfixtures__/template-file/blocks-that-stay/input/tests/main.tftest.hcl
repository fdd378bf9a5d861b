override_data {
  target = data.template_file.mocked
  values = { rendered = "y" }
}

run "plans" {}
