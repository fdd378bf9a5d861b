import { argumentOf } from "../../lib/terraform/module.ts";
import { ownerOf, referencesTo } from "../../lib/terraform/references.ts";
import { testsOf } from "../../lib/terraform/tests.ts";
import { projectWith } from "./project.js";

const directoriesOf = (modules) => modules.map(({ directory }) => directory);

test("an override file's argument is in force, whatever the order of the names", () => {
  const module = projectWith({
    "a_override.tf": 'variable "size" { default = 2 }',
    "z.tf": 'variable "size" {\n  default = 1\n  type = number\n}',
    ".hidden.tf": 'variable "hidden" {}',
  }).module(".");
  const size = module.definitions.get("var.size");
  expect(argumentOf(size, "default").attribute.value.value).toBe(2);
  expect(argumentOf(size, "type").file.path).toBe("z.tf");
  expect(module.definitions.has("var.hidden")).toBe(false);
});

test("definitions are listed in the order of the files, each as it is found by its address", () => {
  const { definitions } = projectWith({
    "a.tf": 'output "o" {}\nresource "x" "r" {}\nvariable "v" {}\nlocals {}\n',
    "b.tf": 'data "x" "r" {}\nmodule "m" {}\nvariable "u" {}\n',
    "override.tf": 'variable "v" {}\n',
  }).module(".");
  expect([...definitions.keys()]).toEqual(["output.o", "x.r", "var.v", "data.x.r", "module.m", "var.u"]);
  expect(definitions.size).toBe(6);
  for (const [address, definition] of definitions) expect(definitions.get(address)).toBe(definition);
  const visited = [];
  definitions.forEach((definition) => visited.push(definition));
  expect(visited).toEqual([...definitions.values()]);
  expect(definitions.get("var.v").parts.map(({ isOverride }) => isOverride)).toEqual([false, true]);
});

test("a module and its indexes can be used as the plain objects that their types promise", () => {
  const module = projectWith({
    "a_override.tf": "{",
    "b.tf": 'variable "v" {}\nlocals {\n  l = 1\n}\nvariable "u" {}\n',
    "c.tf": "}",
  }).module(".");
  const { definitions, locals, broken } = module;
  const placed = [definitions.get("var.v").parts[0], locals.get("l")[0].top, definitions.get("var.u").parts[0]];
  expect(placed.map((one) => module.blocks.indexOf(one))).toEqual([0, 1, 2]);
  expect(definitions).toBeInstanceOf(Map);
  expect(definitions.has(undefined)).toBe(false);
  expect(broken.map(({ finding }) => finding.at.file)).toEqual(["c.tf", "a_override.tf"]);
  const copy = { ...module };
  expect([copy.blocks.length, copy.locals.size, copy.blocksOfType("variable").length]).toEqual([3, 1, 2]);
});

test("a local's override comes last", () => {
  const module = projectWith({ "override.tf": "locals {\n  a = 2\n}\n", "z.tf": "locals {\n  a = 1\n}\n" }).module(".");
  expect(module.locals.get("a").map(({ attribute }) => attribute.value.value)).toEqual([1, 2]);
});

test("a name that a loop or a dynamic block binds is no reference", () => {
  const module = projectWith({
    "main.tf": `
      resource "x" "real" { a = "\${var.n}" }
      resource "x" "quoted" { depends_on = ["var.n"] }
      resource "x" "loop" { a = [for var in [] : var.n] }
      resource "x" "directive" { a = "%{for var in []}\${var.n}%{endfor}" }
      resource "x" "after" { a = "%{for var in []}%{endfor}\${var["n"]}" }
      resource "x" "text" { a = "var.n $\${var.n}" }
      resource "x" "dynamic" {
        dynamic "var" {
          for_each = []
          content { a = var.n }
        }
      }`,
    "more.tf.json": '{ "output": { "json": { "value": "${var.n}" } } }',
  }).module(".");
  expect(referencesTo(module, "var.n").map(ownerOf)).toEqual(["x.real", "x.quoted", "x.after", "output.json"]);
});

test("callers are found in every syntax and spelling of a local source", () => {
  const project = projectWith({
    "modules/web/main.tf": "",
    "a/main.tf": 'module "web" {\n  source /* here */ = "../modules/web/"\n}',
    "b/main.tf.json": '{ "module": { "web": { "source": "..\\\\modules\\\\web" } } }',
    "main.tf": 'module "old" { source = "modules/web" }\nmodule "a" { source = "./a" }',
    "c/main.tf": 'module "remote" { source = "example/modules/web" }',
  });
  const web = project.module("modules/web");
  expect(directoriesOf(project.callsTo(web).map(({ caller }) => caller)).sort()).toEqual([".", "a", "b"]);
  expect(directoriesOf(project.rootsOf(web)).sort()).toEqual([".", "b"]);
});

test("a run block belongs to the module that it names", () => {
  const project = projectWith({
    "main.tf": "",
    "setup/main.tf": "",
    "tests/a.tftest.hcl": 'run "prepare" {\n  module { source = "./setup" }\n}\nrun "check" {}\n',
  });
  const runsOf = (directory) =>
    testsOf(project, project.module(directory)).blocks.map(({ block }) => block.labels[0].value);
  expect([runsOf("."), runsOf("setup")]).toEqual([["check"], ["prepare"]]);
});
