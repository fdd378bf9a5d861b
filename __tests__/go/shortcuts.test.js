// The searches of the bare text that spare files the parse. Each may pass too much, but never too little.
import fc from "fast-check";
import { mayHaveUnused } from "../../lib/go/edit/unused.ts";
import { codeOf, hasWord, likelyDeclarations, maySelect, methodNames } from "../../lib/go/syntax/text.ts";
import { candidateOffsets } from "../../transforms/computed-block/find/candidates.ts";
import { findSites } from "../../transforms/computed-block/find/sites.ts";
import { FRAMEWORK, moduleOf } from "./support.js";

const file = (text) => ({ path: "a.go", text: `package a\n\nimport "${FRAMEWORK}/resource/schema"\n\n${text}\n` });

describe("a string is blanked", () => {
  test("up to the first quote that is not escaped", () => {
    const pieces = fc.array(fc.constantFrom("a", "//", "`", "'", "\\\\", '\\"', "\\n"));
    fc.assert(
      fc.property(pieces, pieces, (...contents) => {
        const strings = contents.map((content) => `"${content.join("")}"`);
        expect(codeOf({ text: strings.join("+") })).toBe(strings.map(({ length }) => " ".repeat(length)).join("+"));
      }),
    );
  });

  test("however long it is", () => {
    expect(codeOf({ text: `"${"\\n".repeat(8_000_000)}"+a` }).trim()).toBe("+a");
  });
});

describe("a file may select the method fill of Wanted", () => {
  const other = "func (r *Other) fill() {}\n\n";

  test.each([
    ["on the receiver of another type that has its own", `${other}func (r *Other) Read() {\n\tr.fill()\n}`, false],
    ["on its own receiver", "func (r *Wanted) fill() {}\n\nfunc (r *Wanted) Read() {\n\tr.fill()\n}", true],
    ["on a receiver that may embed it", "func (r *Other) Read() {\n\tr.fill()\n}", true],
    ["on a field", `${other}func (r *Other) Read() {\n\tr.r.fill()\n}`, true],
    ["on a variable that hides the receiver", `${other}func (r *Other) Read() {\n\tf(func(r T) { r.fill() })\n}`, true],
    ["on a variable after the method", `${other}var x = r.fill`, true],
    ["on the next line", `${other}func (r *Other) Read() {\n\tf().\n\t\tfill()\n}`, true],
    ["in a comment", "// See r.fill.", false],
  ])("%s", (_, text, expected) => {
    expect(maySelect(file(text), "Wanted", "fill")).toBe(expected);
  });
});

test.each([
  ["x := 1", "x", true],
  ["x,\n\t\tb /* c */ := f()", "x", true],
  ["var b, x T", "x", true],
  ["x, été := f()", "x", true],
  ["var (\n\t\tb T\n\t\tx T\n\t)", "x", true],
  ["var b x.T", "x", false],
  ["b = x\n\tc := 1", "x", false],
  ["var b T", "var", false],
])("whether in %j the variable %s may be unused: %s", (statements, name, expected) => {
  expect(mayHaveUnused(file(`func f() {\n\t${statements}\n}`), new Set([name]))).toBe(expected);
});

test.each(["Été", "最大"])("the name %s is found like any other", (name) => {
  const source = file(`var a, ${name} T\n\nfunc (é *${name}) ${name}() { b.${name}() }`);
  expect(hasWord(source, name)).toBe(true);
  expect(likelyDeclarations(source)).toContain(name);
  expect(methodNames(source)).toContain(`${name}.${name}`);
  expect(maySelect(source, name, name)).toBe(true);
});

test("the search for a block's schema parses no test", async () => {
  const attributes = 'map[string]schema.Attribute{"id": schema.StringAttribute{Computed: true}}';
  const module = await moduleOf({
    "a.go": file(`func block() schema.Block { return schema.SingleNestedBlock{Attributes: ${attributes}} }

var all = schema.Schema{Blocks: map[string]schema.Block{"a": block()}}`).text,
    "a_test.go": "package a\n\nvar broken = ) block(all)\n",
  });
  expect(findSites(module).computed.map(({ entry }) => entry.key)).toEqual(["a"]);
  expect(module.problems.size).toBe(0);
});

describe("a block is a candidate", () => {
  const block = (fields) => `schema.ListNestedBlock{${fields}}`;
  const method = (fields) => `func (r *T) Schema() {\n\t_ = M{\n\t\t"a": ${block(fields)},\n\t}\n}\n\n`;
  const helper = (head, flag, first = "") =>
    `func ${head}() O {\n${first}\treturn O{Attributes: M{"b": A{${flag}: true}}}\n}`;
  const empty = "NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{}}";

  test.each([
    ["empty in a map", method(empty), false],
    ["empty in a variable", `var a = ${block(empty)}`, true],
    ["with children in a variable", method("NestedObject: schema.NestedBlockObject{Attributes: all}"), true],
    ["with an optional child from a function", method("NestedObject: f(),") + helper("f", "Optional"), false],
    ["with a required child from a method", method("NestedObject: r.f(),") + helper("(r *T) f", "Required"), false],
    ["with a computed child from a function", method("NestedObject: f(),") + helper("f", "Computed"), true],
    ["beside another type's method", method("NestedObject: r.f(),") + helper("(r *U) f", "Optional"), true],
    ["beside a namesake of an import", method("NestedObject: lib.F(),") + helper("F", "Optional"), true],
    ["with a helper that does more", method("NestedObject: f(),") + helper("f", "Optional", "\tg()\n"), true],
    ["with a helper whose result is changed", method("NestedObject: g(f()),") + helper("f", "Optional"), true],
  ])("%s", (_, text, expected) => {
    expect(candidateOffsets(file(text)).length > 0).toBe(expected);
  });
});
