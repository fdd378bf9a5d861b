terraform {
  required_version = ">= 1.4"
}

resource "terraform_data" "web" {}

resource "terraform_data" "mail" {}

module "dns" {
  source = "./modules/dns"

  # Update this by hand whenever a record is added or removed.
  number_of_records = 2

  records = [
    { name = "www", target = terraform_data.web.id },
    { name = "mail", target = terraform_data.mail.id },
  ]
}

output "record_ids" {
  value = module.dns.ids
}
