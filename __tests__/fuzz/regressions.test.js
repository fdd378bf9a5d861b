// One small input for each kind of fault that fuzzing has shown.
import { call, countedModule } from "../count-variable/support.js";
import { checkTree } from "./pipeline.js";
import { migrateTree } from "./trees.js";

const FOR_EACH = { countStyle: "for-each", target: "1.9" };
const caller = (name) => call(name, "./it", { item_count: 1, items: '["a"]' });
const template = (body, name = "t") => `data "template_file" "${name}" {\n${body}\n}\n`;
const WITH_RESOURCES = { also: ["null-resource", "template-resource"], target: "1.9" };
const OLD = { ".terraform-version": "0.11.14", "main.tf": 'variable "a" {}\n' };
const jsonTriggers = (triggers) => ({
  "main.tf.json": JSON.stringify({ resource: { null_resource: { a: { triggers } } } }),
  "versions.tf": "terraform {}\n",
});

/** Each as the files, the options and the findings. */
const CASES = {
  "a call whose label is no name": [
    { "main.tf": caller("a..b"), "it/main.tf": countedModule() },
    FOR_EACH,
    ["fixed count-to-length", "skipped cannot-move", "skipped no-modern-form"],
  ],
  "a counted block whose label is no name": [
    { "main.tf": caller("it"), "it/main.tf": countedModule().replace('"this"', '"a b"') },
    FOR_EACH,
    ["fixed count-to-length", "skipped no-modern-form", "skipped needs-count"],
  ],
  "a list whose label is no name": [
    {
      "main.tf": call("it", "./it", { n: 0 }),
      "it/main.tf": countedModule({ count: "n", list: "a b", description: "Length of the list" }).replace(
        "type = list(string)",
        "default = []",
      ),
    },
    {},
    ["skipped no-modern-form"],
  ],
  "a value that does not parse, and would be copied to an override": [
    { "main.tf": template('  template = "a"\n  vars = { a = { b {}\n b {} } }'), "override.tf": template("") },
    {},
    ["skipped override-conflict", "skipped repeated-definition", "skipped repeated-definition"],
  ],
  "a dependency with a computed index": [
    {
      "main.tf": `locals {\n  names = ["a", "b"]\n}
resource "terraform_data" "a" {\n  count = length(local.names)\n  input = local.names[count.index]\n}
resource "terraform_data" "b" {\n  depends_on = [terraform_data.a[terraform_data.a[0]]]\n}\n`,
    },
    FOR_EACH,
    ["skipped needs-count"],
  ],
  "a marker that starts with a digit and follows text": [
    { "main.tf": "locals {\n  a = <<1END\nhello\n>1END\n}\n" },
    {},
    ["fixed legacy-string", "fixed legacy-string"],
  ],
  "a provider whose last reader is in a generate block": [
    {
      "app/main.tf": template('  template = "a"'),
      "app/versions.tf":
        'terraform {\n  required_providers {\n    template = { source = "hashicorp/template" }\n  }\n}\n',
      "live/terragrunt.hcl": `terraform {\n  source = "../app"\n}
generate "o" {
  path      = "o.tf"
  if_exists = "overwrite"
  contents  = <<EOF
output "o" { value = data.template_file.t.rendered }
EOF
}\n`,
    },
    {},
    ["fixed to-string", "fixed provider-removed"],
  ],
  "a heredoc with rare spaces round its marker": [
    { "main.tf": template("  count    = 2\n  template = <<-EOT\n    a\n\f  EOT\u00A0") },
    {},
    ["fixed to-string"],
  ],
  "a line break in an interpolation that is nested in an object": [
    { "main.tf": 'locals {\n  a = "x${f({ a = ${\nlocal.b}, c = ${upper\n("c")} })}"\n}\n' },
    {},
    ["fixed legacy-string", "fixed legacy-string"],
  ],
  "a heredoc as a key of map()": [
    { "main.tf": "locals {\n  a = map(<<EOF\nk\nEOF\n, 1)\n}\n" },
    {},
    ["skipped no-modern-form"],
  ],
  "a heredoc that ends a value of map()": [
    { "main.tf": 'locals {\n  a = map("k", var.a ? "" : <<EOF\nv\nEOF\n)\n}\n' },
    {},
    ["skipped no-modern-form"],
  ],
  "a duplicate that is the file's only modern expression": [
    { "main.tf": 'resource "a_b" "c" {\n  x = var.x\n  x = "1"\n  y = ["${list("a")}"]\n}\n' },
    {},
    ["skipped missing-source", "skipped repeated-definition", "fixed list-or-map-call"],
  ],
  "a required_version that is no string": [
    { "main.tf": `terraform {\n  required_version = var.v\n}\n${template("template = var.text\nvars = { a = 1 }")}` },
    { target: "1.9" },
    ["fixed to-templatestring"],
  ],
  "a heredoc as the count": [{ "main.tf": template("count = <<EOF\n1\nEOF") }, {}, ["fixed to-string"]],
  "a heredoc as the path in one branch": [
    { "main.tf": template('template = var.a ? file(<<EOF\na\nEOF\n) : file("b")') },
    {},
    ["fixed to-templatefile"],
  ],
  "a comment after the last comma of vars that get one more": [
    { "main.tf": template('template = file("t")\nvars = { a = "1", /* c */ }'), t: '%{ if a == "2" }${b}%{ endif }' },
    {},
    ["fixed to-templatefile"],
  ],
  "a string of many lines in map()": [
    { "main.tf": 'locals {\n  a = "${f(map("a\nb\nc\n${var.a}", 1))}"\n}\n' },
    {},
    ["fixed list-or-map-call", "fixed legacy-string"],
  ],
  "a count in a block that takes none": [
    { "main.tf": caller("it"), "it/main.tf": countedModule().replace("type = list(string)", "count = var.item_count") },
    FOR_EACH,
    ["skipped count-not-understood"],
  ],
  "a template that refers to its block through a local": [
    { "main.tf": `locals {\n  a = file(data.template_file.t.rendered)\n}\n${template("template = local.a")}` },
    {},
    ["skipped self-reference"],
  ],
  "a default that refers to its own variable": [
    { "main.tf": countedModule().replace("type        = number", "default = var.item_count != null") },
    { unsafe: true },
    ["fixed outside-callers"],
  ],
  "a heredoc that ends a depends_on": [
    {
      "main.tf": `${template("depends_on = [a.b]")}resource "a" "b" {}
resource "a" "c" {\nx = data.template_file.t.rendered\ndepends_on = [<<EOF\nEOF\n]\n}\n`,
    },
    {},
    ["fixed to-string", "skipped missing-source", "skipped no-modern-form"],
  ],
  "a dotted key in depends_on": [
    { "main.tf": 'resource "a" "b" {\n  depends_on = { t2.micro = 1 }\n}\n' },
    { unsafe: true },
    ["skipped missing-source", "fixed legacy-name"],
  ],
  "a heredoc as a key of an object": [
    { "main.tf": "locals {\n  a = {\n<<EOF\nEOF\n= 1\n}\n}\n" },
    {},
    ["skipped no-modern-form"],
  ],
  "escaped quotes that legacy-syntax has to leave": [
    { "main.tf": template(String.raw`template = "@{file(replace(var.a, \"\\\\\", "/"))}"`.replace("@", "$")) },
    {},
    ["fixed to-templatefile", "skipped no-modern-form"],
  ],
  "a heredoc whose marker follows text": [
    { "main.tf": template("count = 2\ntemplate = <<-EOT\nfor EOT") },
    {},
    ["skipped broken-template", "skipped no-modern-form"],
  ],
  "a declaration right after a number": [
    { "main.tf": caller("it"), "it/main.tf": `a = 1${countedModule()}` },
    {},
    ["fixed legacy-punctuation", "fixed count-to-length"],
  ],
  "a declaration below a comment that ends in its keyword": [
    { "main.tf": caller("it"), "it/main.tf": `# A variable\n${countedModule()}` },
    {},
    ["fixed count-to-length"],
  ],
  "a count beside a for_each": [
    { "main.tf": caller("it"), "it/main.tf": countedModule().replace("  count =", "  for_each = {}\n  count =") },
    FOR_EACH,
    ["fixed count-to-length", "skipped needs-count"],
  ],
  "a resource whose label is no name": [
    { "main.tf": 'resource "null_resource" "-a" {}\nresource "template_file" "a b" {\n  template = "a"\n}\n' },
    WITH_RESOURCES,
    ["skipped cannot-move", "skipped no-modern-form", "skipped cannot-move", "skipped no-modern-form"],
  ],
  "a native override of a resource in broken JSON": [
    { "main.tf.json": "{", "override.tf": 'resource "template_file" "a" {\n  template = "a"\n}\n' },
    WITH_RESOURCES,
    ["skipped parse-error", "skipped cannot-move"],
  ],
  "two blocks of one name in a variable file": [
    { ...OLD, "terraform.tfvars": "a {\n  b = 1\n}\na {\n  b = 1\n}\n" },
    {},
    ["skipped repeated-definition", "skipped repeated-definition"],
  ],
  "triggers in JSON that are text": [jsonTriggers("a${var.a}"), WITH_RESOURCES, ["skipped unknown-argument"]],
  "triggers in JSON that are a list": [jsonTriggers([{ a: "b" }]), WITH_RESOURCES, ["skipped unknown-argument"]],
  "a trigger in JSON that is a list": [jsonTriggers({ a: ["b"] }), WITH_RESOURCES, ["skipped unknown-argument"]],
  "three dollars before what is no interpolation": [
    { ...OLD, "main.tf": 'locals {\n  a = "$$${~{b}-c"\n}\n' },
    {},
    ["fixed version-stated", "skipped changed-meaning", "fixed todo-added"],
  ],
  "a content type in JSON that is a list": [
    {
      "main.tf.json": '{ "data": { "template_cloudinit_config": { "a": { "part": { "content_type": ["a"] } } } } }',
      "versions.tf": "terraform {}\n",
    },
    { target: "1.9" },
    ["fixed to-cloudinit"],
  ],
  "a heredoc in JSON that is copied to an override": [
    {
      "main.tf.json": JSON.stringify({ data: { template_file: { t: { template: "${<<E\na\nE\n}" } } } }),
      "override.tf": template("vars = {}"),
    },
    { target: "1.9" },
    ["fixed to-string"],
  ],
  "an expression as a label in an object": [
    { "main.tf": 'terraform = {\n  backend "local" == 1 {}\n}\n' },
    {},
    ["skipped parse-error"],
  ],
  ...Object.fromEntries(
    ["a {}.b", "<<E\na\nE\n= 1", "1 = 1"].map((item) => [
      `${JSON.stringify(item)} in what has to be a block`,
      [{ "main.tf": `locals = {\n  ${item}\n}\n` }, {}, ["skipped no-modern-form"]],
    ]),
  ),
  "a line break in an entry of a list that becomes a map": [
    {
      "main.tf": `terraform {\n  backend "local" {}\n}
resource "random_id" "a" {}
locals {\n  ids = [random_id.\na.hex,\nrandom_id.a.dec]\n}
resource "terraform_data" "b" {\n  count = length(local.ids)\n  input = local.ids[count.index]\n}\n`,
    },
    { also: ["for-each"], target: "1.9" },
    ["fixed count-to-for-each"],
  ],
  "a heredoc as an operand that is converted": [
    { ...OLD, "main.tf": 'variable "a" {}\noutput "b" {\n  value = "${<<EOF\n${var.a}\nEOF\n / 2}"\n}\n' },
    {},
    ["fixed version-stated", "fixed kept-meaning"],
  ],
  "two blocks that share a key which holds a map": [
    { "main.tf": `variable "v" {}\ndata "external" "a" {\n${"  query {\n    b = { c = 1 }\n  }\n".repeat(2)}}\n` },
    {},
    ["skipped repeated-definition", "skipped repeated-definition"],
  ],
  "a call with two sources, of which 0.11 took the first": [
    {
      "main.tf": 'module "it" {\n  source = "./it"\n  source = "./gone"\n}\n',
      "it/main.tf": 'output "a" {\n  value = "${7 / 2}"\n}\n',
    },
    {},
    ["fixed kept-meaning", "fixed duplicate-argument"],
  ],
  "a count that reads its own index": [
    {
      "main.tf": caller("it"),
      "it/main.tf": countedModule().replace(
        "count = var.item_count",
        "count = var.items[count.index] ? var.item_count : 0",
      ),
    },
    FOR_EACH,
    ["fixed count-to-length", "skipped needs-count"],
  ],
};

test("steps after a count stay", async () => {
  const output = (count) => `output "o" {\n  value = [${count}[*], ${count}[*][${count} - 1]]\n}\n`;
  const { after } = await migrateTree({
    "main.tf": caller("it"),
    "it/main.tf": countedModule(),
    "it/outputs.tf": output("var.item_count"),
  });
  expect(after["it/outputs.tf"]).toBe(output("length(var.items)"));
});

test.each(Object.entries(CASES))("%s", async (_, [texts, options, expected]) => {
  await checkTree(texts, options, true);
  const { findings } = await migrateTree(texts, options);
  expect(findings.map(({ status, code }) => `${status} ${code}`)).toEqual(expected);
});

test.each([
  ['"${f("b")}"', '"$${f(\\"b\\")}"'],
  ['"${"${b}\\n"}"', '"$${\\"$${b}\\\\n\\"}"'],
  ['"${{\nb = 1\n}}"', '"$${{\\nb = 1\\n}}"'],
  ['"%{ if b == \\"c\\" }d%{ endif }"', '"%%{ if b == \\"c\\" }d%%{ endif }"'],
  ['<<EOF\n${"${b}"}\nEOF', '<<EOF\n$${"$${b}"}\nEOF'],
])("all of a sequence in a variable file of 0.11 stays text: %j", async (before, expected) => {
  const { after } = await migrateTree({ ...OLD, "terraform.tfvars": `a = ${before}\n` }, {});
  expect(after["terraform.tfvars"]).toBe(`a = ${expected}\n`);
});

test.each(["", "terraform {\n}\n", 'terraform {\n  required_version = "~> 0.12.0"\n}\n'])(
  "a fix that needs a provider and a later version writes both beside %j",
  async (settings) => {
    const texts = {
      "main.tf": `${settings}resource "template_cloudinit_config" "a" {\n  part {\n    content = "a"\n  }\n}\n`,
    };
    await checkTree(texts, WITH_RESOURCES, true);
    const { after } = await migrateTree(texts, WITH_RESOURCES);
    expect(after["main.tf"].match(/required_version.*|cloudinit =/g)).toEqual([
      'required_version = ">= 1.7"',
      "cloudinit =",
    ]);
  },
);
