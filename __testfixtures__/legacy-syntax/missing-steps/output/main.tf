data "terraform_remote_state" "network" {
  count   = 1
  backend = "local"

  config = {
    path = "${path.module}/network.json"
  }
}

output "zone" {
  value = "${data.terraform_remote_state.network[0].outputs.zone}"
}

output "zones" {
  value = data.terraform_remote_state.network.*.outputs.zone
}

output "backend" {
  value = "${data.terraform_remote_state.network.0.backend}"
}
