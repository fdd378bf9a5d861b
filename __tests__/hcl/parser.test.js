import { parseJsonConfig } from "../../lib/hcl/syntax/json-parser.ts";
import { parseConfig, parseTemplateFile } from "../../lib/hcl/syntax/parser.ts";
import { MAX_DEPTH, TOO_DEEP } from "../../lib/hcl/syntax/scanner.ts";
import { visitsIn, walkAttributes } from "../../lib/hcl/syntax/walk.ts";
import { complaintAbout } from "./oracle.js";

const textsOf = (text, spans) => spans.map(({ start, end }) => text.slice(start, end));

test.each([
  "",
  "\uFEFFa = 1",
  "a = 1 # no line end",
  "a /* b */ = /* c\n */ 1\n",
  "a b {}\n",
  "a { b = 1 }\n",
  "a = { b = 1, for = 2 }\n",
  "a = [\n1,\n]\n",
  "a = b.*.c.0[*].d\n",
  'a = "$$${b} $ % %%{c}"\n',
  'a = "${\nb\n}"\n',
  "a = <<E\nnotE\n  E\n",
  "a = <<E\n\uFEFFE\n\u0085E\n",
  "a = <<E\r\nb\r\nE\r\n",
  "a = f(<<E\nb\nE\n, 1)\n",
  "a = provider::b::c(d...)\n",
  'a = "é ${b.c[0].d} $${e} \\" 100%"\n',
  "a = -1.5 * (b.0.c +\n 2) >= 3 && !d ? e.*.f[*] : g(h...)\n",
  "a = { for k, v in b : k => v... if v != null }\n",
  'a = [ # one\n 1, /* two */ { b = 2, "c" : 3\n (d) = 4 },\n]\n',
  "a = <<-EOF\n    ${~ b ~} EOF\n    EOFS\n  EOF\n",
  "a = <<EOF\nb\nEOF  \nc = d ? e : f  // g\n",
  'provider "registry.terraform.io/é/b" c"d"{}\r\n',
])("%j is valid to both parsers", async (text) => {
  expect(await complaintAbout(text)).toBeUndefined();
  expect(parseConfig(text)).toMatchObject({ ok: true, legacy: [] });
});

test.each([
  ["missing-comma", "a = { b = 1 c = 2 }\n", " "],
  ["stray-comma", "a = 1,\n", ","],
  ["stray-comma", "a = {\nb = 1\n, c = 2\n}\n", ","],
  ["missing-newline", "a = 1 b = 2\n", " "],
  ["missing-newline", "a {} b {}\n", " "],
  ["stray-newline", "a =\n1\n", "\n"],
  ["stray-newline", "a = { b =\n1 }\n", "\n"],
  ["missing-equals", "a = { b {} }\n", " "],
  ["invalid-name", '"a" = 1\n', '"a"'],
  ["invalid-name", "a.b = 1\n", "a.b"],
  ["duplicate-argument", "a = 1\na = 2\n", "a = 2"],
  ["newline-in-string", 'a = "b\nc"\n', "\n"],
  ["escaped-quotes", 'a = "${f(\\"b\\")}"\n', '\\"b\\"'],
  ["nested-interpolation", 'a = "${f(${b})}"\n', "${b}"],
  ["heredoc-at-end", "a = <<E\nb\nE", ""],
  ["marker-after-text", "a = <<E\nb E\n", "<<E\nb E"],
  ["marker-after-text", "a = <<E\r\n${b}E\r\n", "<<E\r\n${b}E"],
  ["plain-percent", 'a = "%{code}"\n', "%{"],
  ["bare-quote", 'a = "$${b"}"\n', '"'],
  ["old-escape", 'a = "\\x41"\n', "\\x41"],
])("%s: hcl2json rejects %j, which is read and recorded", async (kind, text, recorded) => {
  expect(await complaintAbout(text)).toBeDefined();
  const { legacy } = parseConfig(text);
  expect(legacy.map((form) => form.kind)).toEqual([kind]);
  expect(textsOf(text, legacy)).toEqual([recorded]);
});

test.each([
  ["a =\nb = 1\n", "Expected an expression, but the line ends here.", ""],
  ["a {\n", "This block is never closed with `}`.", "{"],
  ["a = {\n", "This object is never closed with `}`.", "{"],
  ["a = [1 2]\n", "Expected `,` or `]`, but found `2`.", "2"],
  ['a "b\nc" {}\n', "This string is not closed on its line.", '"'],
  ['a = "b', "This string is never closed.", '"'],
  ['a = "\\d"\n', "This is not an escape sequence", "\\d"],
  ['a = "\\', "This is not an escape sequence", "\\"],
  ["a = 'b'\n", "Strings go between straight double quotes", "'"],
  ["a = <<E\nb\n", "This heredoc is never ended by a line `E`.", "<<"],
  ["a = <<E\nb\rc\nE\n", "A heredoc cannot hold a carriage return", "\r"],
  ['a = "%{ if b }"\n', "This `if` is never ended.", "%{ if b }"],
  ['a = "%{ endfor }"\n', "This `endfor` matches no open directive.", "%{ endfor }"],
  ["a = b.0.1\n", "Two indexes cannot be chained with dots", "0.1"],
  ["a = b.*.c.*.d\n", "One `.*` cannot follow another.", ".*"],
  ["a = 1\n\0b = 2\n", "The character U+0000 is not part of the language.", "\0"],
  ["}\n", "Expected an argument or a block, but found `}`.", "}"],
  ["a = ${b}\n", "`${` only has a meaning inside a string.", "${"],
  ["a = 1 /* b", "This comment is never closed", "/*"],
  ["a\u00A0= 1\n", "The character U+00A0 is not part of the language.", "\u00A0"],
])("%j is an error that names its cause and its place", async (text, message, place) => {
  expect(await complaintAbout(text)).toBeDefined();
  const { problem } = parseConfig(text);
  expect(problem.message).toContain(message);
  expect(textsOf(text, [problem])).toEqual([place]);
});

test("a template file is text from a lone carriage return on, as it is to Terraform", () => {
  const { parts } = parseTemplateFile("${a}\r${b} $${c}").root;
  expect(parts).toMatchObject([{ kind: "interpolation" }, { kind: "text", value: "\r${b} ${c}" }]);
});

describe("the limit on nesting", () => {
  const nested = (open, core, close) => (depth) => open.repeat(depth) + core + close.repeat(depth);
  const argument = (make) => (depth) => parseConfig(`a = ${make(depth)}\n`);
  const json = (make) => (depth) => parseJsonConfig(`{"locals":{"a":${make(depth)}}}`);
  const walkAll = ({ root }) => walkAttributes(root, ({ value }) => visitsIn(value));

  test.each([
    ["blocks", (depth) => parseConfig(nested("a {\n", "", "}\n")(depth))],
    ["parentheses", argument(nested("(", "1", ")"))],
    ["tuples", argument(nested("[", "", "]"))],
    ["objects", argument(nested("{a=", "1", "}"))],
    ["calls", argument(nested("f(", "", ")"))],
    ["indexes", argument(nested("a[", "1", "]"))],
    ["strings", argument(nested('"${', "1", '}"'))],
    ["heredocs", argument(nested("<<E\n${", "1", "\n}\nE"))],
    ["for expressions", argument(nested("[for a in b : ", "1", "]"))],
    ["directives", argument((depth) => `"${nested("%{if a}", "", "%{endif}")(depth)}"`)],
    ["signs", argument(nested("!", "a", ""))],
    ["operators", argument(nested("1 + ", "1", ""))],
    ["conditionals", argument(nested("a ? b : ", "c", ""))],
    ["JSON arrays", json(nested("[", "", "]"))],
    ["JSON objects", json(nested('{"a":', "1", "}"))],
  ])("%s are read up to it, and refused beyond", (_, parseAt) => {
    const deep = parseAt(MAX_DEPTH - 5);
    expect(deep.ok).toBe(true);
    walkAll(deep);
    expect(parseAt(MAX_DEPTH + 1).problem.message).toBe(TOO_DEEP);
    expect(parseAt(100_000).problem.message).toBe(TOO_DEEP);
  });

  test("chains of operators inside one another count together", () => {
    const chains = argument(nested("(", "1", `${" + 1".repeat(MAX_DEPTH / 4)})`));
    expect(chains(3).ok).toBe(true);
    expect(chains(MAX_DEPTH / 2).problem.message).toBe(TOO_DEEP);
  });

  test("chains side by side do not", () => {
    expect(parseConfig(`a = [${`1${" + 1".repeat(300)},`.repeat(10)}]\n`).ok).toBe(true);
  });

  test("the deepest template fits inside the deepest JSON", () => {
    const depth = MAX_DEPTH - 5;
    const parsed = json(nested("[", `"\${${nested("(", "a", ").b + 1 ? 2 : 3")(190)}}"`, "]"))(depth);
    expect(visitsIn(parsed.root.items[0].body.items[0].value).length).toBeGreaterThan(2 * depth);
  });

  test("stray closers do not hide the depth of JSON", () => {
    expect(parseJsonConfig("[}".repeat(100_000)).ok).toBe(false);
    expect(parseJsonConfig('{"a":]"b":'.repeat(100_000)).ok).toBe(false);
    expect(parseJsonConfig("[},".repeat(100_000)).ok).toBe(false);
  });
});
