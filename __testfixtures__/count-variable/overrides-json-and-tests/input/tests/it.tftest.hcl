run "three" {
  module {
    source = "./modules/it"
  }

  variables {
    item_count = 3
    items      = ["x", "y", "z"]
  }

  assert {
    condition     = length(terraform_data.item) == var.item_count
    error_message = "One for each item."
  }
}
