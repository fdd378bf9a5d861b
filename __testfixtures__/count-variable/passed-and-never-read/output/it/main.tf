variable "cidrs" {
  type = list(string)
}

resource "terraform_data" "this" {
  count = length(var.cidrs)

  input = var.cidrs[count.index]
}
