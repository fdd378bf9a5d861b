variable "topics" {
  type = list(string)
}

resource "terraform_data" "topic" {
  for_each = toset(var.topics)

  input = each.value
}

output "ids" {
  value = [for topic in var.topics : terraform_data.topic[topic].id]
}
