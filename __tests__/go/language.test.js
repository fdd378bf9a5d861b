import { applyEdits } from "../../lib/engine/edit-set.ts";
import { loadGoLanguage } from "../../lib/go/language.ts";

const go = await loadGoLanguage();
const file = (text) => ({ path: "a.go", text });

/** Replaces one piece of a text, then tidies. */
function edited(text, piece, replacement) {
  const start = text.indexOf(piece);
  const edits = [{ file: "a.go", start, end: start + piece.length, text: replacement }];
  const after = applyEdits(file(text), edits);
  return applyEdits(after, go.tidy(file(text), after, edits)).text;
}

describe("check", () => {
  test.each([
    ["no final newline", "package a\n\ntype T struct{}"],
    ["a byte order mark and CRLF", "\uFEFFpackage a\r\n\r\nvar x = 1\r\n"],
    ["new of a value", 'package a\n\nvar x, y = new("a" + b), new([]int{1})\n'],
    ["new of a type", "package a\n\nvar x, y, z = new([]int), new(map[string]b.T), new(struct{ a int })\n"],
  ])("accepts %s", (_, text) => {
    expect(go.check(file(text))).toBeUndefined();
  });

  test("gives the place of an error in UTF-16 units", () => {
    const text = 'package a\n\nvar s = "😀"\nvar t = ) 1\n';
    expect(go.check(file(text)).start).toBe(text.indexOf(")"));
  });

  test.each([
    ['\\n\\\\\\"\\x1f\\u00e9\\U0001F600\\377 é', undefined],
    ["\\xZ", "This is not valid Go"],
    ["\\u12 ", "This is not valid Go"],
  ])("takes a long string of %s as it takes a short one", (escapes, message) => {
    const messageFor = (count) => go.check(file(`package a\n\nvar s = "${escapes.repeat(count)}"\n`))?.message;
    expect([messageFor(1), messageFor(100)]).toEqual([message, message]);
  });

  test("reads a long list in linear time", () => {
    const started = performance.now();
    expect(go.check(file(`package a\n\nvar x = f(${"*a[0], ".repeat(60_000)})\n`))).toBeUndefined();
    expect(performance.now() - started).toBeLessThan(15_000);
  });

  test("takes megabytes of embedded bytes, and still finds an error among them", () => {
    const bytes = "\t0x1f, 0x8b, 8, 0,\n".repeat(300_000);
    const text = `package a\n\nvar x = []byte{\n${bytes}}\n`;
    expect(go.check(file(text))).toBeUndefined();
    expect(go.check(file(text.replace("}", `1 2,\n${bytes}}`)))).toBeDefined();
  });

  test("refuses more code than the grammar has memory for", () => {
    const text = `package a\n\nvar x = []T{${"a,".repeat(6_000_000)}}\n`;
    expect(go.check(file(text)).message).toBe("The file has too much code");
  });

  test("refuses very deep nesting", () => {
    const text = `package a\n\nvar x = ${"(".repeat(20_000)}1${")".repeat(20_000)}\n`;
    expect(go.check(file(text)).message).toBe("The code is nested too deeply");
  });
});

describe("tidy", () => {
  const struct = "package a\n\nvar x = T{\n\tA: 1,\n\tB: 2,\n}\n";

  test("realigns a clean file in its own line ends", () => {
    const expected = "package a\n\nvar x = T{\n\tLong: 1,\n\tB:    2,\n}\n";
    expect(edited(struct, "A:", "Long:")).toBe(expected);
    const crlf = (text) => text.trimEnd().replaceAll("\n", "\r\n");
    expect(edited(crlf(struct), "A:", "Long:")).toBe(crlf(expected));
  });

  test("still realigns after code that is too deep for gofmt", () => {
    const deep = `package a\n\nvar x = ${"f(".repeat(200)}1${")".repeat(200)}\n`;
    expect(edited(deep, "x", "y")).toBe(deep.replace("x", "y"));
    expect(edited(struct, "A:", "Long:")).toContain("B:    2");
  });

  test("leaves the bytes of an unclean file alone", () => {
    expect(edited(`${struct}var  y = 1\n`, "A:", "Long:")).toBe(`${struct.replace("A:", "Long:")}var  y = 1\n`);
  });

  test.each([
    ["before", `package a\n\nfunc  f() {\n}\n${struct.slice(10)}`],
    ["after", `${struct}\nvar  y = 1`],
    ["in a raw string after", `${struct}\nvar  y = \`\n}\n\n\`\n`],
  ])("realigns a clean declaration and leaves an unclean one %s it alone", (_, text) => {
    expect(edited(text, "A:", "Long:")).toBe(text.replace("A:", "Long:").replace("B: ", "B:    "));
  });

  test("realigns a clean declaration although an unclean one changes too", () => {
    const text = `${struct}\nvar  y = 1\n`;
    const expected = "package a\n\nvar x = T{\n\tA:    1,\n\tLong: 2,\n}\n\nvar  y = 2\n";
    expect(edited(text, "B: 2,\n}\n\nvar  y = 1", "Long: 2,\n}\n\nvar  y = 2")).toBe(expected);
  });

  test.each([
    ["in the middle", "\nfunc g() {\n}\n"],
    ["at the end", ""],
  ])("closes the gap that a declaration leaves %s", (_, rest) => {
    expect(edited(`${struct}\nfunc f() {\n}\n${rest}`, "func f() {\n}\n", "")).toBe(struct + rest);
  });

  test("an edit that breaks a later declaration is noticed", () => {
    const text = edited(`${struct}\nvar y = 1\n`, "var y =", "y :=  (");
    expect(go.check(file(text))).toBeDefined();
  });

  test("drops the variables and imports that an edit leaves unused, and no others", () => {
    const head = 'package a\n\nimport (\n\t"os"\n\t"strings"\n)\n\nfunc f(rest ...os.File) int {\n';
    const text = `${head}\tname, size := strings.ToUpper(os.DevNull), 1\n\tcount := len(name)\n\treturn count + size\n}\n`;
    expect(edited(text, "count + ", "")).toBe(`${head}\t_, size := strings.ToUpper(os.DevNull), 1\n\treturn size\n}\n`);
    expect(edited(text, "count + size", "0")).toBe(`${head.replace('\t"strings"\n', "")}\treturn 0\n}\n`);
  });

  test.each(["größe", "été", "最大"])("drops the unused variable %s", (name) => {
    const text = `package a\n\nfunc f() int {\n\t${name} := 3\n\treturn ${name}\n}\n`;
    expect(edited(text, `return ${name}`, "return 0")).toBe("package a\n\nfunc f() int {\n\treturn 0\n}\n");
  });

  test("a local variable does not keep the import that it shadows", () => {
    const rest = "func f(path T) { path.Do() }\n";
    const text = `package a\n\nimport "path"\n\nvar x = path.Base("")\n\n${rest}`;
    expect(edited(text, 'path.Base("")', "1")).toBe(`package a\n\nvar x = 1\n\n${rest}`);
  });
});
