data "template_file" "text" {
  template = "in $${place}"
  vars     = { place = path.module }
}
