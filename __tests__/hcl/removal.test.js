import fc from "fast-check";
import { applyEdits } from "../../lib/engine/edit-set.ts";
import { parseDocument } from "../../lib/hcl/syntax/document.ts";
import { commentAbove, removeItems } from "../../lib/hcl/edit/removal.ts";

function itemsIn(node) {
  const children = (node.body ?? node.value ?? node).items ?? [];
  return children.flatMap((child) => [child, ...itemsIn(child)]);
}

/** Removes the blocks, arguments and items whose first or last name is in capitals. */
function removed(text, { path = "main.tf", describes } = {}) {
  const file = parseDocument({ path, text }).root;
  const doomed = itemsIn(file).filter((item) => /^"?[A-Z]/.test(item.labels?.at(-1)?.value ?? text.slice(item.start)));
  return applyEdits(file, removeItems(file, doomed, describes)).text;
}

const STYLES = [
  ["plain", (text) => text],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["BOM", (text) => `\uFEFF${text}`],
  ["tabs", (text) => text.replaceAll("  ", "\t")],
  ["no final newline", (text) => text.replace(/\n$/, "")],
];

describe.each(STYLES)("%s", (_, styled) => {
  test.each([
    ["the first block", "X {\n  a = 1\n}\n\nb {}\n", "b {}\n"],
    ["a middle block", "a {}\n\nX {}\n\nb {}\n", "a {}\n\nb {}\n"],
    ["the last blocks", "a {}\n\nX {}\n\nY {}\n", "a {}\n"],
    ["the only block", "X {}\n", ""],
    ["a first argument", "a {\n  X = 1\n\n  b = 2\n}\n", "a {\n  b = 2\n}\n"],
    ["a last argument", "a {\n  b = 2\n\n  X = 1\n}\n", "a {\n  b = 2\n}\n"],
    ["arguments on both sides of a gap", "a = 1\nX = 1\n\nY = 1\nb = 1\n", "a = 1\n\nb = 1\n"],
    ["a heredoc", "a {\n  X = <<E\nhi\nE\n  b = 2\n}\n", "a {\n  b = 2\n}\n"],
    ["from a one-line block", "a { X = 1 }\n", "a {}\n"],
    ["a block with what is in it", "X {\n  Y = 1\n}\nb {}\n", "b {}\n"],
    ["with the comment beside it", "X = 1 /* one */ # two\nb = 2\n", "b = 2\n"],
    ["without the comment above", "# Section\nX = 1\nb = 2\n", "# Section\nb = 2\n"],
    ["first and middle items", "a = [X, b, Y, c]\n", "a = [b, c]\n"],
    ["last items", "a = [b, X, Y]\n", "a = [b]\n"],
    ["all items", "a = { X = 1, Y = 2 }\n", "a = {}\n"],
    ["a last property", "a = { b = 1, X = 2 }\n", "a = { b = 1 }\n"],
    ["an item on its own line", "a = [\n  b,\n  X, # why\n]\n", "a = [\n  b,\n]\n"],
    ["a whole line of items", "a = [\n  X, Y,\n  b,\n]\n", "a = [\n  b,\n]\n"],
    ["an item that ends a line", "a = [\n  b, X,\n  c, Y, # both\n]\n", "a = [\n  b,\n  c, # both\n]\n"],
    ["an item with a comment before its comma", "a = [X /* x */, b]\n", "a = [b]\n"],
    [
      "an item, not its neighbour between comments",
      "a = [\n  X, /* 1 */ b /* 2 */\n]\n",
      "a = [\n  /* 1 */ b /* 2 */\n]\n",
    ],
    ["with leading commas", "a = [\n  X\n  , Y\n  , b\n  , Z\n]\n", "a = [\n  b\n]\n"],
  ])("removes %s", (_name, before, after) => {
    expect(removed(styled(before))).toBe(styled(after));
  });

  test("takes the comment above if it describes the item", () => {
    const describes = (comment) => comment.includes("about");
    const text = "# about X\n// and more\nX {}\n\n# about nothing\n\nY {}\n\nb {}\n";
    expect(removed(styled(text), { describes })).toBe(styled("# about nothing\n\nb {}\n"));
  });

  test.each([
    [
      "a first property",
      '{\n  "locals": {\n    "X": 1,\n    "b": 2\n  }\n}\n',
      '{\n  "locals": {\n    "b": 2\n  }\n}\n',
    ],
    ["last properties", '{"locals": {"b": 2, "X": 1, "Y": 1}}\n', '{"locals": {"b": 2}}\n'],
    ["items", '{"locals": {"b": ["X", "c", "Y"]}}\n', '{"locals": {"b": ["c"]}}\n'],
    ["one block of two", '{"data": {"t": {"X": {}, "b": {}}}}\n', '{"data": {"t": {"b": {}}}}\n'],
    ["emptied labels", '{"data": {"t": {"X": {}, "Y": {}}, "u": {"b": {}}}}\n', '{"data": {"u": {"b": {}}}}\n'],
    ["an emptied type", '{"data": [{"t": {"X": [{}]}}], "locals": {}}\n', '{"locals": {}}\n'],
    ["everything", '{\n  "data": {"t": {"X": {}}}\n}\n', "{}\n"],
  ])("removes from JSON %s", (_name, before, after) => {
    expect(removed(styled(before), { path: "main.tf.json" })).toBe(styled(after));
  });
});

test("however a list is laid out, the other items stay and it parses", () => {
  const space = fc.constantFrom("", " ", "\n  ", "\r\n\n", " /* c, */ ", " # c,\n");
  const item = fc.tuple(space, fc.constantFrom("X", "keep"), space);
  const property = fc.property(fc.array(item, { minLength: 1 }), fc.constantFrom("", ",", ",\n"), (items, tail) => {
    const parsed = parseDocument({
      path: "a.tf",
      text: removed(`a = [${items.map((one) => one.join("")).join(",")}${tail}]\n`),
    });
    const kept = items.map(([, name]) => name).filter((name) => name === "keep");
    expect(parsed.root?.body.items[0].value.items.map(({ name }) => name)).toEqual(kept);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test("the comment that ends the line above is not a comment above", () => {
  const file = parseDocument({ path: "a.tf", text: "a = 1 # a's\nb = 2\n" }).root;
  expect(commentAbove(file, file.body.items[1].start)).toBeUndefined();
});
