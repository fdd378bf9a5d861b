module "fleet" {
  source = "./fleet"

  num_instances  = 2
  instance_names = ["a", "b"]
  zone_count     = 2
  zones          = ["east", "west"]
  mirror_count   = 1
  mirrors        = ["one"]
  volume_count   = 4
}
