variable "a" {
	type = "string" default = "é"
}

output "text" {
	value = "${upper("${var.a}
b
c
d")}"
}

output "one" { value = "1" description = "One" }