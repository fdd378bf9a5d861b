data "template_file" "single" {
  template = "single"

  lifecycle {
    create_before_destroy = true
  }
}

data "template_file" "counted" {
  count    = "1"
  template = "$${word}"

  vars {
    "word" = "counted"
  }
}

output "all" {
  value      = ["${data.template_file.single.0.rendered}", "${data.template_file.counted.rendered}"]
  depends_on = ["data.template_file.single"]
}
