module "echo" {
  source = "./echo"
  source = "./retired"

  name = "old" # before the move
  size = "2"
  name = "new"
  size = "2"
}

output "text" { value = "unused" value = "${module.echo.text}" }
