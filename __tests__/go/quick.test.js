// The quick parser has to give the grammar's tree, or none.
import fs from "node:fs";
import fc from "fast-check";
import { loadGrammar } from "../../lib/go/grammar.ts";
import { parseQuickly } from "../../lib/go/quick/index.ts";

const parseByGrammar = await loadGrammar();

const FIXTURES = new URL("../../__testfixtures__/computed-block/", import.meta.url);
const inFile = (text) => `package a\n\n${text}\n`;
const inFunction = (text) => inFile(`func f() {\n\t${text}\n}`);

function linesOf(node) {
  const { type, role, start, end, operator } = node;
  return [[type, role, start, end, operator].join(), ...node.children().flatMap(linesOf), "end"];
}

/** Whether the quick parser has taken the text. */
function expectSameTreeIfAny(text) {
  const quick = parseQuickly(text);
  if (!quick) return false;
  const { root, problem } = parseByGrammar({ path: "a.go", text });
  expect(linesOf(quick).join("\n")).toBe(problem ?? linesOf(root).join("\n"));
  return true;
}

test("nearly every Go file of the fixtures is taken", () => {
  const paths = fs.readdirSync(FIXTURES, { recursive: true }).filter((path) => path.endsWith(".go"));
  const taken = paths.filter((path) => expectSameTreeIfAny(fs.readFileSync(new URL(path, FIXTURES), "utf8")));
  expect(taken.length / paths.length).toBeGreaterThan(0.95);
});

test.each([
  'import "a"\nimport (\n\t. "b"\n\t_ "c"\n\td `d`\n)',
  "const (\n\ta, b T = iota, 1.5e3\n\tc\n)\nvar (\n\td, e = 'a', '\\n'\n\tf [2]*p.T\n)",
  "type (\n\tA = map[string][]B\n\tB[K comparable, V ~int | p.T] func(K, ...V) (a, b int, c error)\n)",
  'type T struct {\n\ta, b chan<- int `a:"b"`\n\t*p.T\n\tG[int] "c"\n\tc struct{ d <-chan T }\n}',
  "type I interface {\n\tp.I\n\tf(a ...int) T\n\t~int | string\n}",
  "func (r *T[K]) f(\n\ta, b int, // c\n) {}\nfunc g[T any]() func()",
])("so is the declaration %j", (text) => {
  expect(expectSameTreeIfAny(inFile(text))).toBe(true);
});

test.each([
  "a, b.c[0] = -d*e+f<<1 == g || !h && i, &p.T{a: {1}, {}: nil}",
  "a = b[:][1:][:2][1:2:3].(*T).\n\t\tc(d, e...)",
  "a = []byte(b) + make([]T, 1) + new(T) + new(*T) + new(a + 1) + (*T)(b) + interface{}(b)",
  "f[T](); f[T](a); f[T](a, b); f[p.T](a, b); p.f[[]T, U](a); a.b.f[T](a); a = G[T]{}; a = p.G[[]T, U]{}",
  "a++; b--; c <- d; e &^= <-f; go g(); defer func() { return }()",
  "if a := (T{}); a == b {\n\t} else if []T{a}[0] {\n\t} else {\n\t}",
  "for {\n\t}\n\tfor a {\n\t}\n\tfor ; ; {\n\t}\n\tfor a := 0; a < b; a++ {\n\t}",
  "outer:\n\tfor a, b := range c {\n\t\tfor range d {\n\t\t\tcontinue outer\n\t\t}\n\t\tgoto outer\n\t}",
  "switch a(); b {\n\tcase c, d:\n\t\tfallthrough\n\n\t// e\n\tdefault:\n\t}",
  "switch a := b.(type) {\n\tcase nil, []T:\n\t\tbreak\n\t}",
  "select {\n\tcase a, b := <-c:\n\tcase <-d:\n\t}",
  'a( /* } */ "\\"😀", `\n}`) // b\n\n\n\t// c',
])("and the statement %j", (text) => {
  expect(expectSameTreeIfAny(inFunction(text))).toBe(true);
});

test.each([
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["a byte order mark and a comment first", (text) => `\uFEFF// a\n${text}`],
  ["no final newline", (text) => text.trimEnd()],
])("and a file with %s", (_, saved) => {
  expect(expectSameTreeIfAny(saved(inFunction("a() // b\n\n\treturn\n")))).toBe(true);
});

test.each([
  ["a syntax error", "a := := 1"],
  ["a faulty escape", 'a = "\\x1"'],
  ["a name beyond ASCII", "é()"],
  ["indexes that the grammar takes for types", "a = b[p.c][p.d]"],
  ["names that the grammar takes for types", "_ = func(a, b, c, d, e, f, g, h, i, j int) {}"],
  ["a line that the grammar joins to the one before", "a = p.T\n\t{}"],
  ["a channel of channels", "var a chan<- chan T"],
  ["a star that the grammar takes for part of a type", "a = *interface{}(b).(*T)"],
  ["a long chain", `_ = 1${" + 1".repeat(700)}`],
  ["nesting that overflows the stack", `_ = ${"(".repeat(30_000)}1${")".repeat(30_000)}`],
  ["nesting that would be read again and again", `${"f[T](".repeat(50)}1${")".repeat(50)}`],
])("%s is left to the grammar", (_, text) => {
  expect(parseQuickly(inFunction(text))).toBeUndefined();
});

test("a long line of pointers takes linear time", () => {
  const started = performance.now();
  expect(parseQuickly(inFunction(`f(${"*a[0], ".repeat(60_000)})`))).toBeDefined();
  expect(performance.now() - started).toBeLessThan(5000);
});

test("any run of tokens gives the same tree or none", () => {
  const tokens = `a a p.T * & [ ] ( ) { } , ; : := = . ... <- [a] [p.T] [*a] (a) (a,b) () {} [] 1 "s" /**/ ++ nil new
    make func map[a] chan struct interface if else for range switch case type var return`.split(/\s+/);
  const places = [
    inFunction,
    (text) => inFunction(`a = ${text}`),
    ...["if", "for", "switch"].map((keyword) => (text) => inFunction(`${keyword} ${text} {\n\t}`)),
    (text) => inFile(`type T${text}`),
    (text) => inFile(`func f(${text})`),
  ];
  const run = fc.array(fc.constantFrom(...tokens, " ", " ", " ", "\n"), { maxLength: 6 });
  fc.assert(
    fc.property(fc.constantFrom(...places), run, (place, pieces) => void expectSameTreeIfAny(place(pieces.join("")))),
    { numRuns: 20_000, seed: 1 },
  );
});
