variable "policies" {
  default = []
}

variable "policy_jsons" {
  default = []
}

variable "number_of_policy_jsons" {
  description = "Number of policies JSON to attach"
  type        = number
  default     = 0
}

resource "terraform_data" "this" {
  count = var.number_of_policy_jsons

  input = var.policy_jsons[count.index]
}
