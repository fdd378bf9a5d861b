locals {
  page = templatefile("${path.module}/page.tpl", {
    rows  = join("", local.row)
    build = tostring(random_integer.build.result)
  })

  row = [for i in range(2) : templatefile("${path.module}/row.tpl", {
    number = i
  })]
}

resource "random_integer" "build" {
  min = 1
  max = 999

  keepers = {
    first_row = local.row[0]
  }
}

output "page" {
  value = local.page
}
