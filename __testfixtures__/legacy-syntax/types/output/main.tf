module "app" {
  source = "./app"

  names   = flatten(["${split(",", "a,b")}", "c"])
  records = [{ name = "www" }]
}

output "all" {
  value = "${module.app.all}"
}
