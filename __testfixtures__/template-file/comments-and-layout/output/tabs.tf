locals {
	short = templatefile("${path.module}/plain.tpl", {})

	tabbed = templatefile("${path.module}/boot.tpl", { name = "b", port = "81" })
}

output "tabbed" {
	/* odd */
	value = [local.tabbed, local.short]
}