data "template_file" "reshaped" {
  count = 2
}
