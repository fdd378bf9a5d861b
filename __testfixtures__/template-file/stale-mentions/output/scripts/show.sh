cd app
terraform state show data.template_file.motd
unzip terraform-provider-template.zip
