import { contentOf } from "../../lib/go/maps.ts";
import { booleanValue, follow, stringValue } from "../../lib/go/follow.ts";
import { termOf } from "../../lib/go/terms.ts";
import { moduleOf } from "./support.js";

/** Reads the variable `subject` of a file that can use the package `names`. */
async function read(reader, source) {
  const module = await moduleOf({
    "a.go": `package a\n\nimport (\n\t"maps"\n\n\tn "example.com/demo/names"\n)\n\n${source}\n`,
    "names/names.go": 'package names\n\nconst (\n\tPrefix = "x_"\n\tID     = Prefix + `id`\n)\n',
  });
  return reader(module, termOf(module.lookup(".", "subject")));
}

test.each([
  ["a constant of another package", "var subject = n.ID", "x_id"],
  ["a parameter", 'func f(s string) string { return s + "\\u00e9\\t" }\nvar subject = f(f("a"))', "aé\té\t"],
  ["a field", 'var c = T{Key: "k"}\nvar subject = c.Key', "k"],
  ["a shadowed import", 'func f() string { n := T{ID: "own"}; return n.ID }\nvar subject = f()', "own"],
  ["the last assignment", 'func f() string { s := "a"; s = "b"; return s }\nvar subject = f()', "b"],
  [
    "a copy made before an assignment",
    'func f() string { s := "a"; t := s; s = "b"; return t }\nvar subject = f()',
    "a",
  ],
  [
    "an assignment under a condition",
    'func f() string { s := "a"; if g() { s = "b" }; return s }\nvar subject = f()',
    undefined,
  ],
  ["a variable that init changes", 'var subject = "a"\nfunc init() { subject = "b" }', undefined],
  ["two returns", 'func f() string { if g() { return "a" }; return "b" }\nvar subject = f()', undefined],
  ["endless recursion", "func f() string { return f() + f() + f() }\nvar subject = f()", undefined],
])("the string value of %s", async (_, source, expected) => {
  expect(await read(stringValue, source)).toBe(expected);
});

test("a field that is left out is false", async () => {
  expect(await read(booleanValue, "var c = T{}\nvar subject = !c.On")).toBe(true);
});

test.each([
  ["assignments and deletes", 'm := M{"a": 1, "b": 2}; m[n.ID] = 3; delete(m, "a")', ["b", "x_id"], true],
  [
    "copies",
    'm := maps.Clone(base); maps.Copy(m, M{"b": 2}); for k, v := range other { m[k] = v }',
    ["a", "b", "c"],
    true,
  ],
  ["a helper that adds to it", "m := M{}; add(m)", ["added"], true],
  ["keys from a loop", "m := M{}; for _, k := range keys() { m[k] = 1 }", [undefined], true],
  ["a copy from elsewhere", 'm := M{"a": 1}; maps.Copy(m, unseen())', ["a"], false],
])("the keys of a map after %s", async (_, body, keys, complete) => {
  const helpers = 'var base, other = M{"a": 1}, M{"c": 1}\nfunc add(m map[string]int) { m["added"] = 1 }';
  const source = `${helpers}\nfunc f() M { ${body}; return m }\nvar subject = f()`;
  const content = await read((module, term) => contentOf(module, follow(module, term)), source);
  expect([content.entries.map(({ key }) => key), content.complete]).toEqual([keys, complete]);
});
