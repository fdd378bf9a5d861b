import { getExpressionAst, parse } from "@cdktf/hcl2json";
import fc from "fast-check";
import { respace } from "../../lib/hcl/edit/format.ts";
import { parseJsonConfig } from "../../lib/hcl/syntax/json-parser.ts";
import { quote } from "../../lib/hcl/edit/layout.ts";
import { parseConfig, parseLoneExpression } from "../../lib/hcl/syntax/parser.ts";
import { stringValue } from "../../lib/hcl/syntax/query.ts";
import { childrenOf, visitsIn, walkAttributes } from "../../lib/hcl/syntax/walk.ts";
import { applyEdits } from "../../lib/engine/edit-set.ts";
import { configuration, OPERATORS, SEEDED } from "./generators.js";
import { complaintAbout, isValid } from "./oracle.js";

const holds = (arbitrary, check) =>
  fc.assert(
    fc.asyncProperty(arbitrary, async (value) => check(value)),
    SEEDED,
  );

function nodesIn(body) {
  const nodes = [];
  walkAttributes(body, ({ value }) => nodes.push(...visitsIn(value).map(({ node }) => node)));
  return nodes;
}

test("generated code is valid to both parsers, with either line end", () =>
  holds(configuration, async (text) => {
    for (const saved of [text, text.replaceAll("\n", "\r\n")]) {
      expect(await complaintAbout(saved)).toBeUndefined();
      expect(parseConfig(saved)).toMatchObject({ ok: true, legacy: [] });
    }
  }));

test("the parsers agree on code that lacks one character", () =>
  holds(fc.tuple(configuration, fc.noBias(fc.nat())), async ([whole, at]) => {
    const chars = Array.from(whole);
    const text = chars.toSpliced(at % (chars.length + 1), 1).join("");
    expect(isValid(parseConfig(text))).toBe((await complaintAbout(text)) === undefined);
  }));

test("the text of a node's span parses as that node", () =>
  holds(configuration, (text) => {
    for (const { kind, start, end } of nodesIn(parseConfig(text).root)) {
      expect(parseLoneExpression(`${text.slice(start, end)}\n`).root).toMatchObject({
        kind,
        start: 0,
        end: end - start,
      });
    }
  }));

test("operators group as in hcl2json", () => {
  const operand = fc.constantFrom("a", "-b", "!c", "f(d ? e : g)");
  const link = fc.tuple(fc.constantFrom(...OPERATORS, "? x :"), operand).map((parts) => ` ${parts.join(" ")}`);
  const ours = (node) => childrenOf(node).map(ours);
  const theirs = ({ children }) => children.map(theirs);
  return holds(fc.array(link, { minLength: 1, maxLength: 6 }), async (links) => {
    const text = `a${links.join("")}`;
    const [expected] = (await getExpressionAst("test.tf", `"\${${text}}"`)).children;
    expect(ours(parseLoneExpression(text).root)).toEqual(theirs(expected));
  });
});

test("escapes decode as in hcl2json", () => {
  const piece = fc.constantFrom(
    "a",
    "n",
    "é",
    "😀",
    "\\n",
    "\\r",
    "\\t",
    '\\"',
    "\\\\",
    "\\u00e9",
    "\\U0001F600",
    "$ ",
    "% ",
  );
  return holds(fc.array(piece), async (pieces) => {
    const text = `a = "${pieces.join("")}"\n`;
    expect(stringValue(parseConfig(text).root.items[0].value)).toBe((await parse("test.tf", text)).a);
  });
});

test("any text survives being quoted and parsed", () => {
  const unit = fc.oneof(
    fc.constantFrom("$", "%", "{", "\\", '"', "\n", "~"),
    fc.string({ unit: "binary", maxLength: 1 }),
  );
  return holds(fc.string({ unit }), (value) => expect(stringValue(parseLoneExpression(quote(value)).root)).toBe(value));
});

test("a reference inside a JSON string spans its own text, whatever escapes come before", () =>
  holds(fc.string({ unit: fc.constantFrom("a", '"', "\\", "\n", "\u0001", "😀") }), (lead) => {
    const text = JSON.stringify({ locals: { a: `${lead}\${var.name}` } });
    const { start, end } = nodesIn(parseJsonConfig(text).root).find(({ kind }) => kind === "traversal");
    expect(text.slice(start, end)).toBe("var.name");
  }));

test("formatting changes only spaces, and a second time nothing", () =>
  holds(configuration, (text) => {
    const formatted = applyEdits({ text }, respace(text)).text;
    expect(formatted.replace(/[ \t]/g, "")).toBe(text.replace(/[ \t]/g, ""));
    expect(respace(formatted)).toEqual([]);
  }));
