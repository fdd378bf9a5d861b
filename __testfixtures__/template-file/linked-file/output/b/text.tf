locals {
  text_rendered = "in ${path.module}"
}
