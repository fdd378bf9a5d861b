variable "a" {
	type = string
	default = "é"
}

output "text" {
	value = "${upper("${var.a}\nb\nc\nd")}"
}

output "one" {
	value = "1"
	description = "One"
}