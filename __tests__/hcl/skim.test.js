import fc from "fast-check";
import { parseDocument } from "../../lib/hcl/syntax/document.ts";
import { OutlinedBody } from "../../lib/hcl/syntax/outline.ts";
import { parseConfig } from "../../lib/hcl/syntax/parser.ts";
import { attributeOf, itemsAround } from "../../lib/hcl/syntax/query.ts";
import { codeMutation } from "../fuzz/code-mutator.js";
import { fixtureFiles, mutantOf } from "../fuzz/mutator.js";
import { projectRoot } from "../support/files.js";
import { shortcutFault } from "./shortcuts.js";

const documentOf = (text) => parseDocument({ path: "main.tf", text });
const inBlock = (code) => `resource "a" "b" {\n  ${code}\n}\n`;
const isSkimmed = (text) => documentOf(text).root?.body instanceof OutlinedBody;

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

test.each([
  "",
  "\uFEFFa = 1",
  "a {} # no line end",
  'provider "registry.terraform.io/é/b" c"d"{}\r\n',
  "a = <<EOF\nb\nEOF  \nc = d ? e : f  // g\n",
])("skims the file %j", (text) => {
  expect(isSkimmed(text)).toBe(true);
  expect(shortcutFault(text)).toBeUndefined();
});

test.each(["a = 1\n\0b = 2\n", "a {} b {}\n", "a {\n", "}\n", "a = 1 /* b", 'a "b\\n" {}\n', "a = <<EOF\nb\nEOF"])(
  "leaves the file %j to the parser",
  (text) => {
    expect(isSkimmed(text)).toBe(false);
    expect(shortcutFault(text)).toBeUndefined();
  },
);

test("skims a file of thousands of blocks", () => {
  const text = "a {\n  b = 1\n}\n".repeat(3000);
  expect(isSkimmed(text)).toBe(true);
  expect(documentOf(text).root.body.items).toEqual(parseConfig(text).root.items);
});

test("gives only the items that hold an offset", () => {
  const { text, body } = documentOf("# web\na { x = web }\nb { x = 1 }\nc = [web, web]\n").root;
  const offsets = Array.from(text.matchAll(/web/g), ({ index }) => index);
  expect(itemsAround(body, offsets).map(({ type, name }) => type ?? name)).toEqual(["a", "c"]);
});

test("a copy of a body has its items", () => {
  expect({ ...documentOf("a = 1\n").root.body }.items).toMatchObject([{ name: "a" }]);
});

test.each([
  ['[-1, true, { a.b = "${c.*.d[0] + 1}" }]', false],
  ['"${upper(a) ? (1) : "${b}"}"', false],
  ...["a", "null", "!true", "1 + 1", "(1)", '"a"[0]', "[for a in [] : 1]"].map((value) => [value, true]),
  ...['"${null}"', '"${[1]}"', '"${{}}"', '"${a[*]}"'].map((value) => [value, true]),
])("tells whether %s needs the grammar of 0.12", (value, isNew) => {
  expect(documentOf(inBlock(`a = ${value}`)).root.body.outline.usesNewGrammar(new Set())).toBe(isNew);
  expect(shortcutFault(inBlock(`a = ${value}`))).toBeUndefined();
});

test.each([
  'description = "a \\" ${b}"',
  'description = "a \\\\"',
  "description = <<E\nE ${b}\nE",
  "description = <<-E\n  EE\n  ${b}\n  E",
  "description = <<E\na\nE\n  default = <<E\n${b}\nE",
  "default = {a.b=1}",
  "default = { c = 1, /* d */ a.b.c-d : 1 }",
  "default = [{ # c\r\n\ta.0 = 1\n}]",
  'default = "https://a.b/c.d=e"',
  "default = [list (1)]",
  "default = map(list(1))",
  "type = map(list(string))",
])("the clues lead to every site in %j", (code) => {
  for (const type of ["variable", "output", "module"])
    expect(shortcutFault(`${type} "a" {\n  ${code}\n}\n`)).toBeUndefined();
});

test("the clues lead to a reserved name in any label of a variable", () => {
  expect(shortcutFault('variable "a" "count" {\n  type = number\n}\n')).toBeUndefined();
});

test("the fixtures and their mutants read the same with and without the shortcuts", () => {
  const files = fixtureFiles(projectRoot, /\.tf$/).map(({ text }) => text);
  const blocks = [...new Set(files.flatMap((text) => text.split(/(?<=\n\}\r?\n)/)))];
  const rewritten = fc.tuple(fc.constantFrom(...blocks), codeMutation(files)).map(([text, mutate]) => mutate(text));
  const mutants = fc.sample(fc.oneof(mutantOf(blocks), rewritten), { seed: 1, numRuns: 5000, unbiased: true });
  // Alone, most blocks count as old-style, to which more rules apply.
  const texts = [...files, ...[...blocks, ...mutants].flatMap((text) => [text, `locals {\n  a = var.b\n}\n${text}`])];
  expect(texts.map((text) => ({ text, fault: shortcutFault(text) })).filter(({ fault }) => fault)).toEqual([]);
});
