locals {
  files = "${path.module}/files"
}

module "app" {
  source = "./app"
}

resource "local_file" "direct" {
  content  = "${file("${path.module}/a.txt")} ${file("${local.files}/b.txt")} ${basename(local.files)}"
  filename = "${path.module}/out.txt"
}

resource "local_file" "indirect" {
  content  = "${basename(path.root)}"
  filename = "${local.files}/out.txt"
}
