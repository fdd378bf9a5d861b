// A file is parsed in outline, and has to give what the whole parse gives.
import fs from "node:fs";
import { deferrableBodies } from "../../lib/go/outline.ts";
import { loadGoParsers } from "../../lib/go/parser.ts";

const { parseWhole, withOutlines } = await loadGoParsers();

const FIXTURES = new URL("../../__testfixtures__/computed-block/", import.meta.url);
const fileOf = (text) => ({ path: "a.go", text });
const withPackage = (text) => fileOf(`package a\n\n${text}\n`);

function linesOf({ type, role, start, end, operator, children }) {
  return [[type, role, start, end, operator].join(), ...children.flatMap(linesOf)];
}

function everythingIn({ root, problem }) {
  return problem ?? linesOf(root);
}

function expectSameTree(file) {
  expect(withOutlines((parse) => everythingIn(parse(file)))).toEqual(everythingIn(parseWhole(file)));
}

test("every Go file of the fixtures gives the same tree", () => {
  const paths = fs.readdirSync(FIXTURES, { recursive: true }).filter((path) => path.endsWith(".go"));
  const files = paths.map((path) => fileOf(fs.readFileSync(new URL(path, FIXTURES), "utf8")));
  expect(files.flatMap(deferrableBodies).length).toBeGreaterThan(500);
  files.forEach(expectSameTree);
});

test.each([
  [
    "a function, a struct and a literal",
    "func f() {\n\tg()\n}\n\ntype T struct {\n\ta int\n}\n\nvar x = T{\n\ta: 1,\n}",
    3,
  ],
  ["an interface", "type I interface /* */ {\n\tf()\n}", 0],
  ["braces in strings and comments", "func f() {\n\t_ = `\n}\n`\n\t/*\n}\n*/ _ = '{'\n}", 1],
  ["no indentation", "func f() {\nif a {\n}\n\nvar x = T{\n}\n}", 1],
  ["two declarations on a line", "func f() {\n\t}; var x = T{\n\t1,\n}", 1],
  ["a struct as a result", "func f() struct {\n\ta int\n} {\n\treturn g()\n}", 1],
  ["a group", "var (\na = T{\n1,\n}\nb = func() {\ng()\n}\n)", 2],
  ["a comment alone in a body", "func f() {\n\t// Résumé 😀\n}", 1],
  ["CRLF", "func f() {\r\n\tg()\r\n}\r\n\r\ntype T struct {\r\n\ta int\r\n}\r", 2],
  ["new of a value", "func f() {\n\t_ = new(a + 1)\n}", 1],
  ["a syntax error in a body", "func f() {\n\ta := := 1\n}", 0],
  ["a body that is never closed", "func f() {\n\tif a {\n}", 0],
  ["a body that only Go's parser takes", "func f() {\n\ta = []int\n}", 1],
  ["a body that is too deep", `func f() {\n\t_ = 1${" + 1".repeat(700)}\n}`, 1],
  ["a body that is too deep for Go's parser", `func f() {\n\t_ = ${"(".repeat(500)}1${")".repeat(500)}\n}`, 0],
])("so does one with %s", (_, text, deferred) => {
  const file = withPackage(text);
  expect(deferrableBodies(file)).toHaveLength(deferred);
  expectSameTree(file);
});

test("a syntax error is found in a body that nothing reads", () => {
  const file = withPackage("func f() {\n\ta := := 1\n}");
  expect(withOutlines((parse) => parse(file).problem)).toMatchObject({ message: "This is not valid Go" });
});
