run "three" {
  module {
    source = "./modules/it"
  }

  variables {
    items = ["x", "y", "z"]
  }

  assert {
    condition     = length(terraform_data.item) == length(var.items)
    error_message = "One for each item."
  }
}
