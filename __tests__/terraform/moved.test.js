import { locate, spliced } from "../../lib/core/source.ts";
import { addMovedBlocks, checkMove } from "../../lib/terraform/refactor/moved.ts";
import { TerraformFix } from "../../lib/terraform/refactor/terraform-fix.ts";
import { projectWith } from "./project.js";

const RESOURCE = 'resource "null_resource" "a" {}\n';
const MOVE = { from: "null_resource.a", to: "terraform_data.a" };
const moved = (from, to) => `\nmoved {\n  from = ${from}\n  to   = ${to}\n}\n`;

/** The edited file, or the message of the refusal. */
function moveToOtherType(texts, directory = ".") {
  const project = projectWith(texts);
  const module = project.module(directory);
  const resource = module.definitions.get(MOVE.from);
  const fix = new TerraformFix(project, locate(resource.parts[0].file, resource.parts[0].block));
  checkMove(fix, module, MOVE);
  addMovedBlocks(fix, module, resource, [MOVE]);
  if (fix.refusal) return fix.refusal.message;
  const file = project.workspace.read(fix.edits[0].file);
  return spliced(file, { start: 0, end: file.text.length }, fix.edits);
}

test("a move goes below the resource and the moves that lead to it", () => {
  const before = RESOURCE + moved("null_resource.old", MOVE.from);
  const rest = "\nlocals {}\n";
  expect(moveToOtherType({ "main.tf": before + rest })).toBe(before + moved(MOVE.from, MOVE.to) + rest);
});

test("the move of a resource in JSON needs a native file", () => {
  const json = { "main.tf.json": JSON.stringify({ resource: { null_resource: { a: {} } } }) };
  expect(moveToOtherType(json)).toMatch(/in no native file/);
  expect(moveToOtherType({ ...json, "other.tf": "locals {}\n" })).toBe(`locals {}\n${moved(MOVE.from, MOVE.to)}`);
});

test.each([
  [moved(MOVE.from, "null_resource.b"), "null_resource.a"],
  ["removed {\n  from = terraform_data.a\n}\n", "terraform_data.a"],
  [moved("terraform_data.old", MOVE.to), "terraform_data.a"],
  ['import {\n  to = null_resource.a\n  id = "x"\n}\n', "null_resource.a"],
])("%j contradicts the move", (block, named) => {
  expect(moveToOtherType({ "main.tf": RESOURCE + block })).toBe(
    `A moved, removed or import block already names ${named}.`,
  );
});

test.each([moved(MOVE.from, "null_resource.a[0]"), moved("null_resource.a[0]", 'null_resource.a["x"]')])(
  "%j moves one instance, which the move then takes along",
  (block) =>
    expect(moveToOtherType({ "main.tf": RESOURCE + block })).toBe(RESOURCE + block + moved(MOVE.from, MOVE.to)),
);

test("a block of a caller contradicts it too", () => {
  const root = 'module "it" {\n  source = "./it"\n}\n\nimport {\n  to = module.it.null_resource.a\n  id = "x"\n}\n';
  expect(moveToOtherType({ "main.tf": root, "it/main.tf": RESOURCE }, "it")).toMatch(/already names null_resource\.a/);
});
