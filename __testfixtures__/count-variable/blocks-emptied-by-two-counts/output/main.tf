module "a" {
  source = "./service"

  hosts = ["a", "b"]
  ports = [80, 443]
}

module "b" {
  source = "./service"

  hosts = ["a"]
  ports = [80]
}
