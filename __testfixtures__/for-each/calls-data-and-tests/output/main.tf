locals {
  files = ["versions.tf", "site/versions.tf"]
}

data "local_file" "page" {
  for_each = toset(local.files)

  filename = each.value
}

module "site" {
  source   = "./site"
  for_each = toset(local.files)

  hosts = ["www", "api"]
  text  = data.local_file.page[each.key].content
}

moved {
  from = module.site[0].terraform_data.host[0]
  to   = module.site[0].terraform_data.host["www"]
}

moved {
  from = module.site[0].terraform_data.host[1]
  to   = module.site[0].terraform_data.host["api"]
}

moved {
  from = module.site[1].terraform_data.host[0]
  to   = module.site[1].terraform_data.host["www"]
}

moved {
  from = module.site[1].terraform_data.host[1]
  to   = module.site[1].terraform_data.host["api"]
}

moved {
  from = module.site[0]
  to   = module.site["versions.tf"]
}

moved {
  from = module.site[1]
  to   = module.site["site/versions.tf"]
}

resource "terraform_data" "last" {
  depends_on = [module.site]
}

output "ids" {
  value = [for file in local.files : module.site[file].ids]
}
