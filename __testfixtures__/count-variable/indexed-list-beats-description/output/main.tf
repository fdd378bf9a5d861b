variable "policies" {
  default = []
}

variable "policy_jsons" {
  default = []
}

variable "number_of_policy_jsons" {
  description = "Number of policies JSON to attach"
  type        = number
  default     = null
}

resource "terraform_data" "this" {
  count = var.number_of_policy_jsons != null ? var.number_of_policy_jsons : length(var.policy_jsons)

  input = var.policy_jsons[count.index]
}
