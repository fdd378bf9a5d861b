data "template_file" "load" {
  template = <<EOT
%%{ if port > 0 }
load 50%
  %%{~ endif }.
EOT
  vars     = { port = 80 }
}

output "load" {
  value = data.template_file.load.rendered
}
