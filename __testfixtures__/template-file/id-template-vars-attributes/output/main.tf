locals {
  job = templatefile("${path.module}/job.tpl", {
    name    = "backup"
    retries = 3
    owner   = null
  })

  job_template = file("${path.module}/job.tpl")

  job_vars = tomap({
    name    = "backup"
    retries = "3"
  })
}

resource "terraform_data" "job" {
  triggers_replace = {
    version = sha256(local.job)
    source  = md5(local.job_template)
    retries = local.job_vars.retries
  }
}

output "settings" {
  value = local.job_vars
}

output "as_list" {
  value = [local.job]
}
