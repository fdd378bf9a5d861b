module "a" {
  source = "./a"
}

module "b" {
  source = "./b"
}

output "all" {
  value = [module.a.text, module.b.text]
}
