import { outputSource, testRunsOf, variableSources } from "../../lib/terraform/module-calls.ts";
import { projectWith } from "./project.js";

const project = projectWith({
  "main.tf": 'module "a" {\n  source = "./child"\n  size = 2\n}\nmodule "b" {\n  source = "./child"\n}\n',
  "main_override.tf": 'module "a" {\n  size = 3\n}\n',
  "child/main.tf": 'variable "size" {\n  default = 1\n}\noutput "twice" {\n  value = var.size * 2\n}\n',
  "child/tests/a.tftest.hcl":
    'variables {\n  size = 4\n}\nrun "x" {}\nrun "y" {\n  variables {\n    size = 5\n  }\n}\n',
});
const child = project.module("child");
const written = ({ file, attribute: { value } }) => file.text.slice(value.start, value.end);

test("a variable has its default and what each call passes, each in its own module", () => {
  const sources = variableSources(project, child, "size");
  expect(sources.map((source) => [source.module.directory, source.owner.address, written(source)])).toEqual([
    ["child", "var.size", "1"],
    [".", "module.a", "3"],
  ]);
});

test("a test run passes its own variables, else those of its file", () => {
  expect(testRunsOf(project, child).map(({ name, passes }) => [name, written(passes.get("size"))])).toEqual([
    ["x", "4"],
    ["y", "5"],
  ]);
});

test("an output is the value of its block", () => {
  expect(written(outputSource(child, "twice"))).toBe("var.size * 2");
  expect(outputSource(child, "missing")).toBeUndefined();
});
