resource "acme_cert" "example" {
  name = "www"
}
