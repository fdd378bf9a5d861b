module "echo" {
  source = "./echo"

  size = "2"
  name = "new"
}

output "text" {
  value = "${module.echo.text}"
}
