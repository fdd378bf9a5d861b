// What the fixtures cannot show: choices among fixes, next steps and inputs that are generated.
import { computedBlock } from "../../transforms/computed-block/index.ts";
import { FRAMEWORK, migrate } from "./support.js";

const LEAF = 'Attributes: map[string]schema.Attribute{"id": schema.StringAttribute{Computed: true}}';
const LIMIT = "Validators: []validator.List{listvalidator.SizeAtMost(1)}";
const single = (key) => `\t\t"${key}": schema.SingleNestedBlock{${LEAF}},\n`;
const limited = (key) =>
  `\t\t"${key}": schema.ListNestedBlock{${LIMIT}, NestedObject: schema.NestedBlockObject{${LEAF}}},\n`;
const schemaOf = (name, blocks) =>
  `\nvar ${name} = schema.Schema{\n\tBlocks: map[string]schema.Block{\n${blocks.join("")}\t},\n}\n`;
const source = (text, { from = "datasource", imports = [] } = {}) =>
  `package main\n\nimport (\n${[...imports, `${FRAMEWORK}/${from}/schema`].map((path) => `\t"${path}"\n`).join("")})\n${text}`;

test.each([
  ["a longer name", 'Description: "a"', "Computed:    true"],
  ["a value of several lines", "Description: `a\nb`", "Computed: true"],
])("a new field lines up with %s as gofmt would have it, even in untidy code", async (_, first, expected) => {
  const block = `\t\t"one": schema.SingleNestedBlock{\n\t\t\t${first},\n\t\t\t${LEAF} ,\n\t\t},\n`;
  const { after } = await migrate({ "a.go": source(schemaOf("a", [block])) }, { unsafe: true, protocol: 6 });
  expect(after["a.go"]).toContain(`{\n\t\t\t${expected},\n\t\t\t${first},\n\t\t\t${LEAF} ,\n`);
});

test("a new field does not line up with one that the fix drops", async () => {
  const block = `\t\t"one": schema.ListNestedBlock{\n\t\t\t${LIMIT},\n\t\t\tNestedObject: schema.NestedBlockObject{\n\t\t\t\t${LEAF} ,\n\t\t\t},\n\t\t},\n`;
  const imports = [`${FRAMEWORK}-validators/listvalidator`, `${FRAMEWORK}/schema/validator`];
  const files = { "a.go": source(schemaOf("a", [block]), { imports }) };
  const { after } = await migrate(files, { unsafe: true, protocol: 6 });
  expect(after["a.go"]).toContain("{\n\t\t\tComputed: true,\n\t\t\tNestedObject: ");
});

describe("an import that two fixes stop using", () => {
  const imports = [`${FRAMEWORK}-validators/listvalidator`, `${FRAMEWORK}/schema/validator`];
  const files = { "a.go": source(schemaOf("a", [limited("one")]) + schemaOf("b", [limited("two")]), { imports }) };

  test("goes if both are made", async () => {
    expect((await migrate(files, { unsafe: true })).after["a.go"]).not.toContain("validator");
  });

  test("stays if one is declined", async () => {
    const review = async ({ finding }) => finding.message.includes('"one"');
    const { after } = await migrate(files, { unsafe: true, review });
    expect(after["a.go"]).toContain(limited("two"));
    for (const path of imports) expect(after["a.go"]).toContain(`"${path}"`);
  });
});

test("a declined block keeps the Blocks map that its neighbours leave", async () => {
  const files = { "a.go": source(schemaOf("a", ["one", "two", "three"].map(single))) };
  const { after } = await migrate(files, {
    protocol: 6,
    review: async ({ finding }) => !finding.message.includes('"two"'),
  });
  expect(after["a.go"]).toMatch(
    /Attributes: .*\n\t\t"one": .*\n\t\t"three": .*\n\t\},\n\tBlocks: .*\n\t\t"two": .*\n\t\},/,
  );
});

test("forty blocks in one schema take few rounds and keep their order", async () => {
  const keys = Array.from({ length: 40 }, (_, index) => `block${index}`);
  let rounds = 0;
  const counting = { ...computedBlock, run: (workspace) => (rounds++, computedBlock.run(workspace)) };
  const { after, findings } = await migrate(
    { "a.go": source(schemaOf("a", keys.map(single))) },
    { transforms: [counting] },
  );
  expect(after["a.go"].match(/block\d+(?=": +schema.ObjectAttribute)/g)).toEqual(keys);
  expect(after["a.go"]).not.toContain("Blocks");
  expect(findings.filter(({ status }) => status === "fixed")).toHaveLength(40);
  expect(rounds).toBeLessThan(8);
});

test("the next steps name the changelog, the docs and a package that is not vendored", async () => {
  const files = {
    "a.go": source(schemaOf("a", [single("owner")])),
    "docs/index.md": "",
    [`vendor/${FRAMEWORK}/types/doc.go`]: "",
  };
  expect((await migrate(files)).nextSteps).toEqual([
    expect.stringContaining("changelog: data-source: `owner` is now a read-only attribute"),
    expect.stringContaining("go mod vendor"),
    expect.stringContaining("docs"),
  ]);
  const vendored = await migrate({ ...files, [`vendor/${FRAMEWORK}/attr/doc.go`]: "" });
  expect(vendored.nextSteps.join()).not.toContain("vendor");
});

test("schema packages are told apart by import path", async () => {
  const { changes, findings } = await migrate({
    "a.go": source(schemaOf("a", [single("owner")]), { from: "provider" }),
  });
  expect([changes, findings]).toEqual([[], []]);
});

test.each([
  [20, "typed-attribute"],
  [2000, "parse-error"],
])("blocks nested %i deep give %s", async (depth, code) => {
  const open = '"a": schema.SingleNestedBlock{Blocks: map[string]schema.Block{\n';
  const blocks = [open.repeat(depth), single("a"), "}},\n".repeat(depth)];
  const { findings } = await migrate({ "a.go": source(schemaOf("a", blocks)) });
  expect(findings.map((finding) => finding.code)).toEqual([code]);
});

test.each([
  ["JSON", "main.tf.json", '{ "data": { "demo_a": { "x": { "one": [{}] } } } }', false],
  [
    "a helper of the tests",
    "acctest/configs.go",
    'package acctest\n\nconst A = `data "demo_a" "x" {\n  one {}\n}`\n',
    false,
  ],
  ["a heredoc, which is text", "main.tf", 'data "demo_a" "x" {\n  note = <<EOT\n  one {}\nEOT\n}\n', true],
])("a block that is written in %s", async (_, path, text, isMigrated) => {
  const original = source(schemaOf("a", [single("one")]));
  const { after } = await migrate({ "a.go": original, [path]: text }, { protocol: 6 });
  expect(after["a.go"]?.includes("SingleNestedAttribute") ?? false).toBe(isMigrated);
});

test.each([
  ['s.Blocks["a"] = nil', true],
  ['m["s.Blocks[a] = b"] = 1', false],
  ['maps.Copy(m, "s.Blocks[a] = b")', false],
])("whether %s keeps an emptied Blocks map: %s", async (statement, isKept) => {
  const helper = `\nfunc f(s *schema.Schema) {\n\t${statement}\n}\n`;
  const { after } = await migrate({ "a.go": source(schemaOf("a", [single("one")]) + helper) });
  expect(after["a.go"].includes("Blocks: ")).toBe(isKept);
});
