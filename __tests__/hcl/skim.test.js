import fc from "fast-check";
import { DeferredBody } from "../../lib/hcl/deferred-body.ts";
import { blocksNaming, parseDocument } from "../../lib/hcl/document.ts";
import { attributeOf } from "../../lib/hcl/query.ts";
import { codeMutation } from "../fuzz/code-mutator.js";
import { fixtureFiles, mutantOf } from "../fuzz/mutator.js";
import { projectRoot } from "../support/files.js";
import { shortcutFault } from "./shortcuts.js";

const documentOf = (text) => parseDocument({ path: "main.tf", text });
const inBlock = (code) => `resource "a" "b" {\n  ${code}\n}\n`;
const isSkimmed = (text) => documentOf(text).root?.body.items[0].body instanceof DeferredBody;

test.each([
  'a = "é ${b.c[0].d} $${e} \\" 100%"',
  "a = -1.5 * (b.0.c +\n 2) >= 3 && !d ? e.*.f[*] : g(h...)",
  "a = { for k, v in b : k => v... if v != null }",
  'a = [ # one\n 1, /* two */ { b = 2, "c" : 3\n (d) = 4 },\n]',
  "a = <<-EOF\n    ${~ b ~} EOF\n    EOFS\n  EOF",
  'dynamic "a" {\r\n content { b = 1 }\r\n c {}\r\n }',
])("skims %j", (code) => {
  expect(isSkimmed(inBlock(code))).toBe(true);
  expect(shortcutFault(inBlock(code))).toBeUndefined();
});

test.each([
  "a = 1\n a = 2",
  "a = { b = 1 c = 2 }",
  "a = 1,",
  "a =\n 1",
  'a = "b\nc"',
  'a = "%{ if b }"',
  "a = b.0.1",
  "a = b.0.e1",
  "a = b.*.c.*.d",
  "a = <<EOF\n\u00A0EOF\n",
  "a { b { } }",
  `a = ${"[".repeat(500)}${"]".repeat(500)}`,
  `a = 1${" + 1".repeat(500)}`,
])("leaves %j to the parser", (code) => {
  expect(isSkimmed(inBlock(code))).toBe(false);
  expect(shortcutFault(inBlock(code))).toBeUndefined();
});

test("an argument that was parsed alone is the same object among the items", () => {
  const [{ body }] = documentOf(inBlock("ab = 1\n a {}\n a = 2")).root.body.items;
  const alone = attributeOf(body, "a");
  expect(alone.value.value).toBe(2);
  expect(body.items[2]).toBe(alone);
  expect(attributeOf(body, "a")).toBe(alone);
});

test("finds the blocks that hold a name as a whole word", () => {
  const file = documentOf('# web\na { x = var.web }\nb { x = var.website }\nc { x = "${web}${web}" }\n').root;
  expect(blocksNaming(file, "web").map(({ type }) => type)).toEqual(["a", "c"]);
});

test("the fixtures and their mutants read the same with and without the shortcuts", () => {
  const files = fixtureFiles(projectRoot, /\.tf$/).map(({ text }) => text);
  const blocks = [...new Set(files.flatMap((text) => text.split(/(?<=\n\}\r?\n)/)))];
  const rewritten = fc.tuple(fc.constantFrom(...blocks), codeMutation(files)).map(([text, mutate]) => mutate(text));
  const mutants = fc.sample(fc.oneof(mutantOf(blocks), rewritten), { seed: 1, numRuns: 5000, unbiased: true });
  // Alone, most blocks would count as old-style, and every rule would see them.
  const texts = [...files, ...[...blocks, ...mutants].flatMap((text) => [text, `locals {\n  a = var.b\n}\n${text}`])];
  expect(texts.map((text) => ({ text, fault: shortcutFault(text) })).filter(({ fault }) => fault)).toEqual([]);
});
