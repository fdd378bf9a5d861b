locals {
  document = templatefile("${path.module}/policy.tpl", {
    bucket = "archive"
    days   = 30
  })

  document_template = file("${path.module}/policy.tpl")

  document_vars = tomap({
    bucket = "archive"
    days   = "30"
  })

  document_object = {
    filename = tostring(null)
    id       = sha256(local.document)
    rendered = local.document
    template = local.document_template
    vars     = local.document_vars
  }
}

output "document" {
  value = local.document_object
}
