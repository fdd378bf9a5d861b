import fc from "fast-check";
import { applyEdits } from "../../lib/engine/edit-set.ts";
import { parseDocument } from "../../lib/hcl/syntax/document.ts";
import {
  appendJsonProperty,
  appendToBlock,
  indentUnit,
  layOut,
  objectKey,
  quote,
  replaceCode,
} from "../../lib/hcl/edit/layout.ts";
import { stringValue } from "../../lib/hcl/syntax/query.ts";

const parse = (text, path = "main.tf") => parseDocument({ path, text }).root;

test.each([
  ["a {\n    b = 1\n}\n", "    "],
  ["\uFEFFa {\r\n\tb = 1\r\n}", "\t"],
  ["a { b = 1 }\nc {}\n  d {\n     e = 1\n  }\n", "   "],
  ["", "  "],
])("the indentation of %j is %j", (text, unit) => {
  expect(indentUnit(parse(text))).toBe(unit);
});

test("new lines take the indentation and the line ends of their place", () => {
  const file = parse("a {\n\tb = 1\r\n}\n");
  expect(layOut(file, 5, ["c {", "  d = 1", "", "}"], "\t")).toBe("\tc {\r\n\t\td = 1\r\n\r\n\t}\r\n");
});

describe.each([
  ["plain", (text) => text],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["BOM and no final newline", (text) => `\uFEFF${text.trimEnd()}`],
  ["tabs", (text) => text.replaceAll("  ", "\t")],
])("%s", (_, styled) => {
  const sample = "z {\n  z = 1\n}\n";

  test.each([
    ["a block", "a {\n  b = 1\n}\n", "a {\n  b = 1\n\n  n = 1\n}\n"],
    ["a block that ends in a gap", "a {\n  b = 1\n\n}\n", "a {\n  b = 1\n\n  n = 1\n}\n"],
    ["a block that ends in a comment", "a {\n  b = 1 # c\n}\n", "a {\n  b = 1 # c\n\n  n = 1\n}\n"],
    ["a block that ends in a heredoc", "a {\n  b = <<E\nE\n}\n", "a {\n  b = <<E\nE\n\n  n = 1\n}\n"],
    ["an empty block", "a {}\n", "a {\n  n = 1\n}\n"],
    ["an empty block of two lines", "a {\n}\n", "a {\n  n = 1\n}\n"],
    ["a one-line block", "a { /* c */ b = 1 } # d\n", "a {\n  /* c */ b = 1\n\n  n = 1\n} # d\n"],
  ])("appends to %s", (_name, before, after) => {
    const file = parse(styled(sample + before));
    expect(applyEdits(file, appendToBlock(file, file.body.items[1], ["", "n = 1"])).text).toBe(styled(sample + after));
  });

  test.each([
    ["{}\n", '{"n": 1}\n'],
    ['{"a": 1}\n', '{"a": 1, "n": 1}\n'],
    ['{\n  "a": 1\n}\n', '{\n  "a": 1,\n  "n": 1\n}\n'],
  ])("appends to the JSON %j", (before, after) => {
    const file = parse(styled(before), "main.tf.json");
    expect(applyEdits(file, [appendJsonProperty(file, file.body, "n", "1")]).text).toBe(styled(after));
  });
});

test("quoted text reads back as the same text", () => {
  const text = fc.string({
    unit: fc.constantFrom("$", "%", "{", "}", "\\", '"', "b", "\b", "\f", "\n", "\0", "é", "🎉"),
  });
  const property = fc.property(text, (value) => {
    expect(stringValue(parse(`a = ${quote(value)}\n`)?.body.items[0].value)).toBe(value);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test("an object key is bare where it can be", () => {
  expect(["a-b", "for", "1a", "a.b", ""].map(objectKey)).toEqual(["a-b", '"for"', '"1a"', '"a.b"', '""']);
});

test("code is escaped for a JSON string alone", () => {
  const textFor = (file) => replaceCode(file, { start: 0, end: 0 }, 'f("a\\n")').text;
  expect([parse(""), parse("{}", "a.tf.json")].map(textFor)).toEqual(['f("a\\n")', 'f(\\"a\\\\n\\")']);
});
