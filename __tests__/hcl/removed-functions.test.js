import { applyEdits } from "../../lib/engine/edit-set.ts";
import { parseLoneExpression } from "../../lib/hcl/syntax/parser.ts";
import { removedFunctionEdits } from "../../lib/terraform/removed-functions.ts";
import { complaintAbout } from "./oracle.js";

function rewrite(text) {
  const file = { path: "main.tf", text };
  const edits = removedFunctionEdits(file, parseLoneExpression(text).root);
  return edits && applyEdits(file, edits).text;
}

test.each([
  ["list()", "[]"],
  ["map()", "{}"],
  ["list(a, b,)", "tolist([a, b,])"],
  ["list(a...)", "tolist(a)"],
  ["list(a ...\n)", "tolist(a \n)"],
  ['map("a", 1, "b", 2)', 'tomap({ "a" = 1, "b" = 2 })'],
  ['map(a, 1, b.c, 2, f(d), 3, "${e}", 4)', 'tomap({ (a) = 1, (b.c) = 2, f(d) = 3, "${e}" = 4 })'],
  ['map(\n"a",\n1, # one\n"b", /* two */ 2\n)', 'tomap({\n"a" = 1, # one\n"b" = /* two */ 2\n})'],
  ['map("a", 1\n, "b", 2)', 'tomap({ "a" = 1\n"b" = 2 })'],
  ['map("a", b ?\n1 : 2)', 'tomap({ "a" = (b ?\n1 : 2) })'],
  ['map("a", <<E\nb\nE\n, "c", 1)', 'tomap({ "a" = <<E\nb\nE\n"c" = 1 })'],
])("%j becomes %j", async (call, expected) => {
  expect(rewrite(call)).toBe(expected);
  expect(await complaintAbout(`a = ${expected}\n`)).toBeUndefined();
});

test.each(["upper(a)", 'map("a")', "map(a...)", 'map("a", 1, "a", 2)', "list(a, b...)", 'map("a", # why\n1)'])(
  "%j has no rewrite",
  (call) => expect(rewrite(call)).toBeUndefined(),
);
