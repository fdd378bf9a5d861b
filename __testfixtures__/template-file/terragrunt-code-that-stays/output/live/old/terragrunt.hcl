terraform {
  source = "git::https://example.com/infra.git//modules/app?ref=v1"
}
