import { possiblePaths, UNKNOWN } from "../../lib/terraform/flow/possible-strings.ts";
import { addRequiredVersion, addSetting, joinSettings } from "../../lib/terraform/refactor/settings.ts";
import { isSurelySensitive, sensitiveSource } from "../../lib/terraform/flow/sensitivity.ts";
import { kindOf, nullSource } from "../../lib/terraform/flow/kinds.ts";
import { probe, projectWith } from "./project.js";

const TEXTS = {
  "main.tf": `
    variable "secret" { sensitive = true }
    variable "untyped" { default = "text" }
    variable "listed" { default = [] }
    variable "absent" { default = null }
    variable "typed" { type = map(object({ name = string, port = number })) }
    locals {
      mixed = { open = "x", closed = var.secret }
      loop  = local.loop
    }
    resource "aws_db_instance" "db" { count = 2 }
    resource "acme_account" "a" {}
    resource "terraform_data" "echo" { input = var.secret }
    variable "db_password" {}
    variable "rotate_password" { type = bool }
    variable "site" { type = object({ path = optional(string, "default.tpl") }) }
    resource "acme_app" "a" {
      spec {
        name = "web"
        env { value = var.secret }
      }
      dynamic "rule" {
        for_each = [var.secret]
        content { port = rule.value }
      }
    }
    module "remote" { source = "acme/db/aws" }
    module "child" {
      source = "./child"
      given  = var.secret
    }`,
  "child/main.tf": `
    variable "given" {}
    output "passed" { value = "a\${var.given}" }
    output "plain" { value = 1 }
    output "converted" {
      type  = number
      value = "1"
    }`,
  "text.tpl": "${a}\n",
  "sole.tpl": "${a}",
};

test.each([
  ["local.mixed.closed", "var.secret"],
  ["jsonencode(local.mixed)", "var.secret"],
  ['lookup(local.mixed, "open", "")', undefined],
  ["local.mixed.open", undefined],
  ["nonsensitive(var.secret)", undefined],
  ["nonsensitive(sensitive(local.mixed)).closed", "var.secret"],
  ["one([local.mixed]).open", "var.secret"],
  ["length(local.mixed)", undefined],
  ["jsonencode(terraform_data.echo)", "var.secret"],
  ["module.child.passed", "var.secret"],
  ["module.child.plain", undefined],
  ["terraform_data.echo.output", "var.secret"],
  ["aws_db_instance.db[0].password", "aws_db_instance.db.password"],
  ["[for db in aws_db_instance.db : db.password]", "aws_db_instance.db.password"],
  ["[for db in aws_db_instance.db : db.address]", undefined],
  ["length(aws_db_instance.db)", undefined],
  ["acme_account.a.private_key_pem", "acme_account.a.private_key_pem"],
  ["acme_account.a.secret_arn", undefined],
  ["local.loop", undefined],
  ["acme_app.a.spec[0].env[0].value", "var.secret"],
  ["acme_app.a.spec.env", "var.secret"],
  ["acme_app.a.spec[0].name", undefined],
  ["acme_app.a.rule[0].port", "var.secret"],
  ["var.db_password", "var.db_password"],
  ["var.rotate_password", undefined],
  ["module.remote.dsn", "module.remote.dsn"],
  ["module.remote.vpc_id", undefined],
  ["core::sensitive(1)", expect.stringContaining("sensitive()")],
  ["provider::acme::pick(local.mixed).open", "var.secret"],
  ["provider::acme::pick(1)", undefined],
])("the mark on %s comes from %s", (expression, source) => {
  expect(sensitiveSource(...probe(expression, TEXTS))).toEqual(source);
});

test.each([{ "terraform.tfvars": "" }, { "backend.tf": 'terraform {\n  backend "s3" {}\n}\n' }])(
  "a telling name is no evidence in a root module with %j",
  (texts) => expect(sensitiveSource(...probe("var.db_password", { ...TEXTS, ...texts }))).toBeUndefined(),
);

test("what only a broken file declares or passes may be sensitive", () => {
  expect(sensitiveSource(...probe("var.a", { "variables.tf": 'variable "a" {' }))).toBe("var.a");
  const texts = { "main.tf": 'module "c" {\n  source = "./c"\n  given = (', "c/main.tf": 'variable "given" {}' };
  expect(sensitiveSource(...probe("var.given", texts, "c"))).toBe("var.given");
});

test("the default of an optional attribute is a possible path", () => {
  expect(possiblePaths(...probe("var.site.path", TEXTS))).toEqual(["default.tpl", UNKNOWN]);
});

test.each([
  ['"a${var.secret}"', true],
  ['true ? var.secret : ""', false],
  ["aws_db_instance.db[0].password", false],
])("%s is surely marked: %s", (expression, isSure) =>
  expect(isSurelySensitive(...probe(expression, TEXTS))).toBe(isSure),
);

test("a mark is followed through a chain far longer than the call stack", () => {
  const chain = Array.from({ length: 20_000 }, (_, index) => `l${index + 1} = local.l${index}`).join("\n");
  expect(sensitiveSource(...probe("local.l20000", { "main.tf": `locals {\nl0 = sensitive(1)\n${chain}\n}` }))).toBe(
    "a sensitive() call",
  );
});

test.each([
  ["var.untyped", "unknown"],
  ["var.listed", "collection"],
  ['var.typed["a"].name', "string"],
  ['var.typed["a"].port', "number"],
  ['"${var.typed["a"].port}"', "number"],
  ['var.untyped ? 1 : "2"', "string"],
  ["aws_db_instance.db[*].id", "collection"],
  ["aws_db_instance.db[0].id", "string"],
  ["aws_db_instance.db.arn", "string"],
  ["aws_db_instance.db[0].port", "unknown"],
  ['element(split(",", var.untyped), 0)', "string"],
  ['coalescelist(["b"], ["a"])[0]', "string"],
  ['timecmp("a", "b")', "number"],
  ['constructor("a")', "unknown"],
  ["module.child.plain", "number"],
  ["module.child.converted", "number"],
  ['templatefile("text.tpl", { a = 1 })', "string"],
  ['templatefile("sole.tpl", { a = 1 })', "unknown"],
  ["templatefile(var.untyped, {})", "unknown"],
  ['merge([{ a = "x" }]...).a', "string"],
  ["acme_app.a.*.rendered[0]", "unknown"],
  ["local.loop", "unknown"],
])("%s is of kind %s", (expression, kind) => expect(kindOf(...probe(expression, TEXTS))).toBe(kind));

test.each([
  ["var.absent", true],
  ['var.untyped == "" ? null : "a"', true],
  ['var.absent == null ? "" : "a"', false],
  ['coalesce(var.absent, "a")', false],
  ['var.absent == null ? "" : var.absent', false],
  ['lookup(var.untyped, "a", "b")', true],
  ["acme_app.a.name", true],
  ["provider::acme::pick(1)", true],
  ["tostring(var.absent)", true],
  ["local.mixed.open", false],
])("%s may be null: %s", (expression, expected) => {
  expect(nullSource(...probe(expression, TEXTS)) !== undefined).toBe(expected);
});

test.each([
  ['"${path.module}/a.tpl"', ["child/a.tpl"]],
  ['"a.tpl"', ["a.tpl"]],
  ['format("%s/../%s.tpl", path.module, true ? "a" : "b")', ["a.tpl", "b.tpl"]],
  ['"${path.root}/${var.given}.tpl"', [`./${UNKNOWN}.tpl`]],
  ['join("/", [path.module, [for o in [{ file = "a.tpl" }] : o][0].file])', ["child/a.tpl"]],
])("in a child module, %s names %j", (expression, paths) => {
  expect(possiblePaths(...probe(expression, TEXTS, "child"))).toEqual(paths);
});

test("a path that doubles in each of many locals is unknown", () => {
  const chain = Array.from({ length: 40 }, (_, at) => `l${at + 1} = "\${local.l${at}}-\${local.l${at}}"`).join("\n");
  const [path] = possiblePaths(...probe("local.l40", { "main.tf": `locals {\nl0 = "a"\n${chain}\n}` }));
  expect(path).toContain(UNKNOWN);
});

test("two settings for a module with no terraform block share a new one", () => {
  const project = projectWith({ "main.tf": "locals {}\n" });
  const module = project.module(".");
  const edits = joinSettings([
    ...addRequiredVersion(project, module, ">= 0.12"),
    ...addSetting(project, module, { name: "experiments", lines: ["experiments = []"], json: "[]" }),
  ]);
  expect(edits.map(({ text }) => text)).toEqual([
    'terraform {\n  required_version = ">= 0.12"\n\n  experiments = []\n}\n\n',
  ]);
});
