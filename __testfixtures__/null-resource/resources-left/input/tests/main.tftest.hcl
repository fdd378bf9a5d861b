override_resource {
  target = null_resource.mocked
}
