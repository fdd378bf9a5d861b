import { hcl } from "../../lib/hcl/edit/language.ts";
import { planTexts } from "../../lib/commands/migration.ts";
import { together } from "../engine/support.js";

async function edited(text, pattern, replacement, path = "main.tf") {
  const { changes } = await planTexts({ [path]: text }, { transforms: [together(pattern, replacement)] });
  return changes[0]?.after;
}

describe.each([
  ["plain", (text) => text],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["BOM", (text) => `\uFEFF${text}`],
  ["no final newline", (text) => text.trimEnd()],
])("tidying, %s", (_, styled) => {
  test.each([
    ["realigns neighbours", "a {\n  X = 1\n  b = 2\n}\n", "a {\n  long = 1\n  b    = 2\n}\n"],
    ["realigns comments", "a {\n  b = X # c\n  d = 2 # e\n}\n", "a {\n  b = long # c\n  d = 2    # e\n}\n"],
    ["realigns top-level arguments", "X  = 1\nbb = 2\n", "long = 1\nbb   = 2\n"],
    ["leaves an untidy block so", "a {\n  X = 1\n  b=2\n}\n", "a {\n  long = 1\n  b=2\n}\n"],
    ["leaves tabs", "a {\n\tX = 1\n\tb = 2\n}\n", "a {\n\tlong = 1\n\tb = 2\n}\n"],
    [
      "leaves other blocks",
      "z {\n  z=1\n}\na {\n  X = 1\n  b = 2\n}\n",
      "z {\n  z=1\n}\na {\n  long = 1\n  b    = 2\n}\n",
    ],
    ["leaves heredocs", "a {\n  X = <<E\n a  =  1\nE\n}\n", "a {\n  long = <<E\n a  =  1\nE\n}\n"],
  ])("%s", async (_name, before, after) => {
    expect(await edited(styled(before), "X", "long")).toBe(styled(after));
  });
});

test.each([
  ["  ", "n {\n  a    = 1\n  long = 2\n}"],
  ["\t", "n {\n\ta = 1\n\tlong = 2\n}"],
  ["    ", "n {\n    a = 1\n    long = 2\n}"],
])("a new block is formatted only in a file indented as `terraform fmt` does it: %j", async (unit, block) => {
  const first = `z {\n${unit}z = 1\n}\n`;
  expect(await edited(`${first}X {}\n`, "X {}", `n {\n${unit}a = 1\n${unit}long = 2\n}`)).toBe(`${first}${block}\n`);
});

test.each([
  ["b = c.d.e # f\n  g = 1     # h", ".e", "", "b = c.d # f\n  g = 1   # h"],
  ["b = c.d.e # f\n  g = 1     # h", "c.d.e", "c.d", "b = c.d # f\n  g = 1   # h"],
  ["b = {\n    (c.d.e) = 1\n    f       = 2\n  }", ".e", "", "b = {\n    (c.d) = 1\n    f     = 2\n  }"],
  ["b = c.*.d[0]", ".d", "", "b = c.* [0]"],
  ["b = c.d.*.e[0]", ".*.e", "", "b = c.d[0]"],
])("a changed reference moves what is aligned after it: %j", async (before, old, text, after) => {
  expect(await edited(`a {\n  ${before}\n}\n`, old.replace(/[.*]/g, "\\$&"), text)).toBe(`a {\n  ${after}\n}\n`);
});

test.each([
  ["b = f(X)", "[1,2]", "b = f([1, 2])"],
  ["b = f(X)", "[1, 2]", "b = f([1, 2])"],
  ["b = X", " 1", "b = 1"],
  ["b = f(X) # c\n  d = 1    # e", "long", "b = f(long) # c\n  d = 1       # e"],
  ["b = [X, X]\n  c = X", "1+1", "b = [1 + 1, 1 + 1]\n  c = 1 + 1"],
  ["b    = X\n  long = 1", "[\n1]", "b = [\n  1]\n  long = 1"],
])("an edit inside a value is formatted unless its line is tidy: %j with %j", async (before, text, after) => {
  expect(await edited(`a {\n  ${before}\n}\n`, "X", text)).toBe(`a {\n  ${after}\n}\n`);
});

test("the text of a comment is not taken for code", async () => {
  expect(await edited("# X\n", "X", "a=1")).toBe("# a=1\n");
});

test("JSON is checked, and never tidied", async () => {
  expect(await edited('{"locals":  {"X":1}}', "X", "long", "a.tf.json")).toBe('{"locals":  {"long":1}}');
  expect(hcl.check({ path: "a.tf.json", text: '{"locals": }' })).toMatchObject({ start: 11 });
});

test("the constructs round an offset are found outermost first", () => {
  const text = "a {}\nb {\n  c {\n    d = X\n  }\n\n}\n";
  const startsAt = (offset) => hcl.enclosingStarts({ path: "a.tf", text }, offset).map((start) => text[start]);
  expect([text.indexOf("X"), text.indexOf("\n\n") + 1, 4].map(startsAt)).toEqual([["b", "c", "d"], ["b"], []]);
});
