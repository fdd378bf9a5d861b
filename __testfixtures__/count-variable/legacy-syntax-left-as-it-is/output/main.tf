module "blue" {
  source = "modules/server"
}

module "green" {
  source = "modules/server"
}

module "dns" {
  source = "modules/dns"

  dns_entries = [
    { record_name = "shop" record_ip = "${module.blue.private_ip}" },
    { record_name = "shop" record_ip = "${module.green.private_ip}" },
  ]
}

output "summary" {
  value = "${module.dns.records_given} given, ${module.dns.records_declared} declared"
}
