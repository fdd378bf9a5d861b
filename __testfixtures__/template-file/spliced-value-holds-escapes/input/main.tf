locals {
  snippet = "echo $$${HOME}"
}

data "template_file" "script" {
  template = "#!/bin/sh\n${local.snippet}\n"
}
