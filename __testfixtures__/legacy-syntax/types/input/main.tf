module "app" {
  source = "./app"

  names   = ["${split(",", "a,b")}", "c"]
  records = [{ name = "www" }]
}

output "all" {
  value = "${module.app.all}"
}
