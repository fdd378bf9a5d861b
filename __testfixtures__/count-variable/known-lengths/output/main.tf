resource "terraform_data" "a" {}

resource "terraform_data" "b" {}

resource "terraform_data" "counted" {
  count = 2
}

resource "terraform_data" "keyed" {
  for_each = toset(["p", "q"])
}

module "splat" {
  source = "./modules/it"

  items = terraform_data.counted.*.id
}

module "values" {
  source = "./modules/it"

  items = values(terraform_data.keyed)[*].id
}

module "functions" {
  source = "./modules/it"

  items = reverse(formatlist("%s/32", slice(concat([terraform_data.a.id, terraform_data.b.id], ["x"]), 0, 2)))
}

module "flattened" {
  source = "./modules/it"

  items = flatten([[terraform_data.a.id], terraform_data.b.id])
}

module "zipped" {
  source = "./modules/it"

  items = values(zipmap(["p", "q"], [terraform_data.a.id, terraform_data.b.id]))
}
