name = "${x}
