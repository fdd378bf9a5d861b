provider "template" {}

run "plans" {
  command = plan

  providers = {
    template = template
  }
}
