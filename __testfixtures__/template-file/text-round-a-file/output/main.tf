locals {
  heredoc = <<-EOT
    #!/bin/sh
      ${templatefile("${path.module}/number.tpl", { n = 1 })}
    exit
  EOT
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
  value = [local.heredoc, data.template_file.strips_the_text.rendered, data.template_file.joins_a_brace.rendered]
}
