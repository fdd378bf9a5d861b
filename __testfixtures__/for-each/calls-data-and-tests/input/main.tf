locals {
  files = ["versions.tf", "site/versions.tf"]
}

data "local_file" "page" {
  count = length(local.files)

  filename = local.files[count.index]
}

module "site" {
  source = "./site"
  count  = length(local.files)

  hosts = ["www", "api"]
  text  = data.local_file.page[count.index].content
}

resource "terraform_data" "last" {
  depends_on = [module.site[0]]
}

output "ids" {
  value = module.site[*].ids
}
