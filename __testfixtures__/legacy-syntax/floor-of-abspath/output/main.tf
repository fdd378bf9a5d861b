terraform {
  required_version = ">= 0.12.4"
}

resource "local_file" "note" {
  content  = "x"
  filename = "${abspath(path.root)}/note.txt"
}
