terraform {
  required_version = ">= 0.11"
}

resource "local_file" "note" {
  content  = "x"
  filename = "${path.root}/note.txt"
}
