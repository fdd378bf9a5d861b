resource "terraform_data" "maker" {}

data "template_file" "set" {
  template = "$${join(\",\", toset([a, \"b\"]))}"
  vars     = { a = "z" }
}

data "template_file" "substring" {
  template = "$${substr(a, 1, n)}"
  vars     = { a = "text", n = 0 }
}

data "template_file" "mixed" {
  template = "$${jsonencode(slice([a, 1], 0, 2))}"
  vars     = { a = "z" }
}

data "template_file" "late" {
  template   = "$${file(\"made.txt\")}"
  depends_on = [terraform_data.maker]
}

data "template_file" "broken" {
  template = file("${path.module}/broken.sh")
}
