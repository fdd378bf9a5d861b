import { planTexts } from "../../lib/commands/migration.ts";
import { templateFile } from "../../transforms/template-file/index.ts";

async function migrate(body, texts = {}, directory = ".") {
  const path = directory === "." ? "site.tf" : `${directory}/site.tf`;
  const site = `data "template_file" "a" {\n${body}\n}\noutput "a" {\n  value = data.template_file.a.rendered\n}\n`;
  const { findings, changes } = await planTexts(
    { ...texts, [path]: site },
    { transforms: [templateFile], target: "1.9" },
  );
  return {
    ...findings.find(({ code }) => code !== "provider-removed" && code !== "provider-needed"),
    after: changes.find((change) => change.file === path)?.after,
  };
}

const ROOT = {
  "terraform.tfvars": 'text = "plain"\n',
  "main.tf": `
    variable "text" { default = "plain" }
    variable "port" { type = number }
    variable "ports" { type = list(number) }
    locals {
      word   = "plain"
      share  = "100%"
      brace  = "{x}"
      keyed  = { "$\${k}" = 1, plain = "a" }
      hosts  = [{ name = "a", script = var.text }]
    }
    resource "aws_instance" "web" { count = 2 }
    resource "aws_s3_object" "key" {}
    resource "tls_self_signed_cert" "ca" {}
    resource "random_string" "noise" {}
    resource "random_pet" "pet" { prefix = var.text }
    resource "terraform_data" "echo" { input = local.word }`,
};

test.each([
  '"${var.port}%"',
  '"a ${join(",", var.ports)}"',
  '"a ${aws_instance.web[0].id} ${aws_instance.web[0].arn} ${aws_instance.web[1].private_ip}"',
  '"a ${element(aws_instance.web.*.public_dns, var.port)}"',
  '"a ${md5(var.text)} ${length(var.text)} ${var.text == "" ? "x" : local.word}"',
  '"a ${terraform_data.echo.output} ${local.share} ${local.keyed.plain}"',
  '"%{ for host in local.hosts }${host.name} %{ endfor }"',
  "jsonencode({ width = local.share, ids = [for web in aws_instance.web : web.id] })",
  '"ca: ${tls_self_signed_cert.ca.cert_pem}"',
  'format("%s:%05d", local.word, var.port)',
  'replace(local.word, "a", "b")',
])("%s holds no sequence", async (template) => {
  expect(await migrate(`template = ${template}`, ROOT)).toMatchObject({ status: "fixed", code: "to-string" });
});

test.each([
  '"a ${var.text}"',
  '"a ${local.share}${local.brace}"',
  '"a %${local.brace}"',
  '"a ${aws_instance.web[0].tags.owner_id}"',
  '"a ${aws_instance.web[0].user_data}"',
  '"a ${aws_s3_object.key.id}"',
  '"a ${tls_self_signed_cert.ca.private_key_pem}"',
  '"a ${random_string.noise.id}"',
  '"a ${random_pet.pet.id}"',
  '"a ${provider::acme::motd()}"',
  '"a ${core::upper(local.word)}"',
  '"%{ for host in local.hosts }${host.script} %{ endfor }"',
  "jsonencode({ script = var.text })",
  "jsonencode(local.keyed)",
  'join("", [local.share, local.brace])',
  'format("%%%s", local.brace)',
  'replace("$-{x}", "-", "")',
  'replace("%-{x}", "-", "")',
])("%s may hold one", async (template) => {
  expect(await migrate(`template = ${template}`, ROOT)).toMatchObject({ status: "fixed", code: "to-templatestring" });
});

test.each([
  ['"plain"', "to-string"],
  ["var.text", "to-templatestring"],
])("a module whose only caller passes %s becomes %s", async (passed, code) => {
  const texts = {
    "main.tf": `variable "text" {}\nmodule "c" {\n  source = "./c"\n  name = ${passed}\n}\n`,
    "c/main.tf": 'variable "name" {}\n',
  };
  expect(await migrate('template = "a ${var.name}"', texts, "c")).toMatchObject({ code });
});

test("a module whose callers choose the template passes on names that today's one does not read", async () => {
  const texts = {
    "main.tf": 'module "c" {\n  source = "./c"\n  name = "a"\n}\n',
    "c/main.tf": 'variable "name" {}\nvariable "vars" { type = map(string) }\n',
    "c/a.tpl": "${x}\n",
  };
  const from = async (name) =>
    (await migrate(`template = file("\${path.module}/${name}.tpl")\nvars = var.vars`, texts, "c")).after;
  expect(await from("${var.name}")).toContain("if length(regexall(");
  expect(await from("a")).toContain('if contains(["x"], name)');
});

test("a variable that is a list to Terraform and a set to OpenTofu is not looped over", async () => {
  const variable = (type) => `variable "names" { type = ${type}(string) }\n`;
  const body = 'count = length(var.names)\ntemplate = "a ${count.index}"';
  expect((await migrate(body, { "v.tf": variable("list") })).after).toContain(" in var.names ");
  for (const [tf, tofu] of [
    ["list", "set"],
    ["set", "list"],
  ])
    expect((await migrate(body, { "v.tf": variable(tf), "v.tofu": variable(tofu) })).after).toContain(" in range(");
});

test("a text that may be a number is made a string", async () => {
  const { after } = await migrate("template = coalesce(var.text, 5)", ROOT);
  expect(after).toContain("a_source = tostring(coalesce(var.text, 5))");
});

test("a text whose length was taken needs no guard against null", async () => {
  const texts = { "main.tf": 'variable "text" { type = string }\nvariable "other" { type = string }\n' };
  const chosen = (measured) => migrate(`template = length(${measured}) > 0 ? var.text : "a"`, texts);
  expect((await chosen("var.text")).after).not.toContain("null");
  expect((await chosen("var.other")).after).toContain("== null");
});

test("templatestring is not given a map that is sensitive as a whole", async () => {
  const secret = 'variable "map" {\n  type = map(string)\n  sensitive = true\n}\n';
  const { after } = await migrate("template = var.text\nvars = var.map", { ...ROOT, "map.tf": secret });
  expect(after).toContain("templatestring(local.a_source, nonsensitive(var.map");
});

test("version 1 of the provider has its signs respelled in free text, and only there", async () => {
  const texts = { ...ROOT, "pin.tf": 'provider "template" {\n  version = "1.0.0"\n}\n' };
  const respelled = (text) => "a_source = replace(replace(" + text + ', "%%{", "%%%{"), "$$", "$${\\"$\\"}")';
  const { after } = await migrate('template = "a ${var.text}"', texts);
  expect(after).toContain(respelled('"a ${var.text}"'));
  expect(after).toContain("a = templatestring(local.a_source, {})");
  expect((await migrate("template = file(var.text)", texts)).after).toContain(respelled("file(var.text)"));
  expect(await migrate('template = "a ${local.word}"', texts)).toMatchObject({ code: "to-string" });
  const lone = await migrate('template = "a ${local.share}"', texts);
  expect(lone.after).toContain('a = replace("a ${local.share}", "$$", "$")');
  expect(lone.notes ?? []).toEqual([]);
  expect((await migrate("template = tls_self_signed_cert.ca.cert_pem", texts)).after).not.toContain("replace");
  const escaped = { ...texts, "b.tf": 'data "template_file" "b" {\n  template = "$$$$${X}"\n}\n' };
  expect((await migrate('template = "a ${data.template_file.b.rendered}"', escaped)).after).toContain(
    respelled('"a ${local.b}"'),
  );
  const computing = { ...texts, "terraform.tfvars": 'text = "$${upper(\\"a\\")}"\n' };
  expect(await migrate('template = "a ${var.text}"', computing)).toMatchObject({ code: "old-provider" });
  expect(await migrate("template = var.text\nvars = { a = 1 }", texts)).toMatchObject({ code: "old-provider" });
});

test.each(['"${upper(host)}"', '"a ${host.name}"', '"a ${other}"', "local.text"])(
  "%s, which Terraform rejects, keeps its vars",
  async (template) => {
    const finding = await migrate(`template = ${template}\nvars = { host = "a" }`, {
      "main.tf": 'locals {\n  text = "a ${host}"\n}\n',
    });
    expect(finding).toMatchObject({ status: "skipped", code: "broken-template" });
  },
);

test("a name that vars lacks comes with the remedy", async () => {
  const { notes } = await migrate('template = file("boot.sh")', { "boot.sh": "cd ${HOME}\n" });
  expect(notes).toEqual([expect.stringContaining("write `$${HOME}`")]);
  expect((await migrate('template = "cd $${HOME}"')).help).toContain("write `$$${HOME}`");
});

test.each([
  ["a variable file", { "prod.tfvars": 'text = "$${toset([1])}"' }],
  ["a Terragrunt unit", { "terragrunt.hcl": 'inputs = {\n  text = "$${toset([1])}"\n}\n' }],
])("a text in %s is checked", async (_, texts) => {
  expect(await migrate("template = var.text", { ...ROOT, ...texts })).toMatchObject({ code: "set-order" });
});

test("a value in a variable file is checked against the functions that changed", async () => {
  const body = 'template = file("a.tpl")\nvars = { n = var.port }';
  const texts = { ...ROOT, "a.tpl": "${floor(n)}\n" };
  expect(await migrate(body, texts)).toMatchObject({ status: "fixed" });
  expect(await migrate(body, { ...texts, "b.tfvars": "port = 1e30" })).toMatchObject({ code: "changed-function" });
});

test.each([
  ["%${name}\n", "template-needs-edit"],
  ["%${name} ${other}\n", "to-templatefile"],
  ["${name}\n", "to-templatefile"],
])("beside a file with %j, a path of which nothing is known gives %s", async (text, code) => {
  const body = 'template = file(lower(var.text))\nvars = { name = "a" }';
  expect(await migrate(body, { ...ROOT, "scripts/boot.sh": text })).toMatchObject({ code });
});

test("a file that a variable file names is not edited if the variable has another reader", async () => {
  const texts = {
    "main.tf": 'variable "path" {}\noutput "sum" {\n  value = filemd5(var.path)\n}\n',
    "terraform.tfvars": 'path = "boot.sh"\n',
    "boot.sh": "%${name}\n",
  };
  expect(await migrate("template = file(var.path)", texts)).toMatchObject({ code: "template-needs-edit" });
});

describe("a text that is rendered twice", () => {
  const inner = (body) => ({ "b.tf": `data "template_file" "b" {\n${body}\n}\n` });
  const files = { "late.tpl": "$${timestamp()}\n", "signs.tpl": "100%${x}\n", "plain.tpl": "$${x} ${upper(y)}\n" };
  const outer = (value) => `template = "a \${${value}}"\nvars = { x = 1 }`;
  const rendered = "data.template_file.b.rendered";

  test.each([
    [rendered, inner('template = file("late.tpl")'), "impure-function"],
    [rendered, inner('template = "$${y}"\nvars = { y = file("signs.tpl") }'), "to-templatefile"],
    [rendered, inner('template = "b $${y}"\nvars = { y = file("signs.tpl") }'), "template-needs-edit"],
    [rendered, inner('template = file("plain.tpl")\nvars = { y = "a" }'), "to-templatestring"],
    ['templatefile("late.tpl", {})', {}, "impure-function"],
    ["templatestring(local.text, {})", { "b.tf": 'locals {\n  text = file("late.tpl")\n}\n' }, "impure-function"],
    ['base64decode(filebase64("signs.tpl"))', {}, "template-needs-edit"],
  ])("is checked as the second rendering gets it: %s, %j", async (value, more, code) => {
    const { findings } = await planTexts(
      { ...files, ...more, "a.tf": `data "template_file" "a" {\n${outer(value)}\n}\n` },
      { transforms: [templateFile], target: "1.9" },
    );
    expect(findings.find(({ file }) => file === "a.tf").code).toBe(code);
  });
});

test.each([
  ["the tree has every caller", {}, false],
  ["the module is published", { "README.md": 'source = "github.com/a/b//child"\n' }, true],
  ["a test runs it", { "child/a.tftest.hcl": 'run "a" {\n  variables {\n    on = 1\n  }\n}\n' }, true],
  ["it also runs as a root", { "child/terraform.tfvars": 'on = "1"\n' }, true],
  ["another caller passes a number", { "b.tf": 'module "b" {\n  source = "./child"\n  on = 1\n}\n' }, true],
])("a variable with no type that is passed a string, where %s", async (_, more, isConverted) => {
  const texts = {
    "main.tf": 'module "a" {\n  source = "./child"\n  on = "1"\n}\n',
    "child/a.tpl": '${on == "1"}\n',
    "child/main.tf":
      'variable "on" {}\ndata "template_file" "a" {\n  template = file("${path.module}/a.tpl")\n  vars = { on = var.on }\n}\n',
  };
  const { changes } = await planTexts({ ...texts, ...more }, { transforms: [templateFile] });
  expect(changes[0].after.includes("tostring(var.on)")).toBe(isConverted);
});

test.each([
  ["aws_instance.a.private_ip", false],
  ["random_pet.a.id", false],
  ['zipmap(["k"], [aws_instance.a.id])["k"]', false],
  ["aws_instance.a.associate_public_ip_address", true],
  ['zipmap(["k"], [1])["k"]', true],
])("%s is converted for a comparison: %s", async (value, isConverted) => {
  const texts = {
    "main.tf": 'resource "aws_instance" "a" {}\nresource "random_pet" "a" {}\n',
    "a.tpl": '${x == "1"}\n',
  };
  const { after } = await migrate(`template = file("a.tpl")\nvars = { x = ${value} }`, texts);
  expect(after.includes("tostring(")).toBe(isConverted);
});

test.each([
  ["prod.tfvars", false],
  ["example.tfvars", true],
])("beside a provider block and %s, a telling name is a sign of a secret: %s", async (path, isWrapped) => {
  const texts = { "main.tf": 'provider "aws" {}\nvariable "password" {}\n', [path]: "", "a.tpl": "${x}\n" };
  const { after } = await migrate('template = file("a.tpl")\nvars = { x = var.password }', texts);
  expect(after.includes("nonsensitive(")).toBe(isWrapped);
});
