locals {
  files = "${path.module}/files"
}

module "app" {
  source = "./app"
}

resource "local_file" "direct" {
  content  = "${file("${path.module}/a.txt")} ${file("${local.files}/b.txt")} ${basename(local.files)}"
  filename = "${abspath(path.module)}/out.txt"
}

resource "local_file" "indirect" {
  content = "${basename(abspath(path.root))}"
  # tfshift-todo: changed-meaning: This holds a path that was absolute in 0.11: check `"${local.files}/out.txt"`.
  filename = "${local.files}/out.txt"
}
