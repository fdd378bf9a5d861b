data template_file short { template = file("${path.module}/plain.tpl") }

data "template_file" "tabbed" {
	template = "${file("${path.module}/boot.tpl")}"
	vars = { name = "b", port = 81 }
}

output "tabbed" {
	value = [data . template_file /* odd */ . tabbed.rendered, data.template_file.short.rendered]
}