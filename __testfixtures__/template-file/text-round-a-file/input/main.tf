data "template_file" "heredoc" {
  template = <<-EOT
    #!/bin/sh
      ${file("${path.module}/number.tpl")}
    exit
  EOT
  vars     = { n = 1 }
}

data "template_file" "strips_the_text" {
  template = "a  ${file("${path.module}/strips.tpl")}"
  vars     = { n = 1 }
}

data "template_file" "joins_a_brace" {
  template = "${file("${path.module}/sign.tpl")}{n}"
  vars     = { n = 1 }
}

output "texts" {
  value = [data.template_file.heredoc.rendered, data.template_file.strips_the_text.rendered, data.template_file.joins_a_brace.rendered]
}
