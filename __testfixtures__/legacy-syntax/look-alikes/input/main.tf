variable "rules" {
  type        = list(object({ ports = map(list(number)) }))
  description = "Written as $${name}, or with list(\"a\")"
}

variable "anything" {
  type = list

  validation {
    condition     = length(var.anything) > 0
    error_message = "Give one."
  }
}

module "registry" {
  source  = "acme/network/aws"
  version = "1.0.0"

  providers = {
    aws.east = aws.east
  }
}

module "absent" {
  source = "hashicorp/consul/aws"
}

module "hosted" {
  source = "github.com/acme/network"
}

locals {
  type       = "list"
  provider   = "aws.east"
  depends_on = ["a.b"]
  lifecycle  = { days = 30 }
  nested     = ["${var.rules}"]
  text       = "%{if true}yes%{endif} %%{http_code}"

  script = <<EOF
cat <<INNER_EOF
INNER_EOF
EOF
}

resource "acme_thing" "this" {
  type = "string"
  when = "create"

  tags {
    key   = "Name"
    value = "web"
  }

  parameters {
    retries = 3
  }

  config {
    provider = "github"
  }

  triggers {
    schedule = "daily"
  }

  lifecycle {
    ignore_changes = [tags["Name"]]
  }
}

output "typed" {
  type  = map(string)
  value = convert(local.nested, list(any))
}
