cd other
terraform state show data.template_file.motd
