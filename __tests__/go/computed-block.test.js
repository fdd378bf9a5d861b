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

describe("an ignore comment", () => {
  const withComment = (comment, block) => `\t\t// ${comment}\n${block}`;
  const run = async (text) => {
    const { after, findings } = await migrate({ "a.go": source(text) }, { protocol: 6 });
    return { text: after["a.go"], codes: findings.map(({ code }) => code) };
  };
  const neighbours = (comment) => schemaOf("a", [single("one"), withComment(comment, single("two")), single("three")]);
  const children = '{"id": schema.StringAttribute{Computed: true}}';
  const helper = `\nfunc children() map[string]schema.Attribute {\n\treturn map[string]schema.Attribute${children}\n}\n`;
  const blockHelper = `\nfunc block() schema.Block {\n\treturn schema.SingleNestedBlock{${LEAF}}\n}\n`;
  const objectHelper = `\nfunc object() schema.NestedBlockObject {\n\treturn schema.NestedBlockObject{${LEAF}}\n}\n`;
  const sharing = (comment, value, rest) =>
    schemaOf("a", [`\t\t"one": ${value},\n`]) + schemaOf("b", [withComment(comment, `\t\t"two": ${value},\n`)]) + rest;

  test.each(["tfshift-ignore", "tfshift-ignore: computed-block", "tfshift-ignore: nested-attribute"])(
    "%s keeps a block in the map that its neighbours leave",
    async (comment) => {
      const { text, codes } = await run(neighbours(comment));
      expect(codes).toEqual(["nested-attribute", "ignored", "nested-attribute"]);
      expect(text).toContain(`Blocks: map[string]schema.Block{\n${withComment(comment, single("two"))}\t},`);
    },
  );

  test("keeps a block and the helper that it shares, and the other block asks that helper for its type", async () => {
    const value = "schema.SingleNestedBlock{Attributes: children()}";
    expect((await run(sharing("tfshift-ignore", value, helper))).codes).toEqual(["nested-attribute", "ignored"]);

    const list = "schema.ListNestedBlock{NestedObject: object()}";
    const { after, findings } = await migrate(
      { "a.go": source(sharing("tfshift-ignore", list, objectHelper)) },
      { protocol: 6, unsafe: true },
    );
    expect(findings.map(({ status }) => status)).toEqual(["fixed", "skipped"]);
    expect(after["a.go"]).toContain("ElementType: object().Type()");
    expect(after["a.go"]).toContain(`"two": ${list},`);
    expect(after["a.go"]).toContain(objectHelper);
  });

  test("holds back the other user of a helper that makes the whole block", async () => {
    const result = await run(sharing("tfshift-ignore", "block()", blockHelper));
    expect(result).toEqual({ text: undefined, codes: ["shared-schema", "ignored"] });
  });

  test("on a block of a prior schema holds back a live block that shares its helper", async () => {
    const prior = schemaOf("b", [withComment("tfshift-ignore", '\t\t"two": block(),\n')]);
    const upgrader = "\nvar upgrader = resource.StateUpgrader{PriorSchema: &b}\n";
    const result = await run(schemaOf("a", ['\t\t"one": block(),\n']) + prior + upgrader + blockHelper);
    expect(result).toEqual({ text: undefined, codes: ["shared-schema"] });
  });

  test("that names another transform keeps nothing", async () => {
    const comment = "tfshift-ignore: legacy-syntax";
    const shared = await run(sharing(comment, "block()", blockHelper));
    expect(shared.codes).toEqual(["nested-attribute", "nested-attribute"]);
    expect(shared.text).not.toContain("Block");
    expect((await run(neighbours(comment))).text.match(/"(one|two|three)"/g)).toEqual(['"one"', '"two"', '"three"']);
  });
});

test("forty blocks in one schema take few rounds and keep their order", async () => {
  const keys = Array.from({ length: 40 }, (_, index) => `block${index}`);
  let rounds = 0;
  const counting = { ...computedBlock, run: (...args) => (rounds++, computedBlock.run(...args)) };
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
    expect.stringContaining("changelog: data-source of a.go: `owner` is now a read-only attribute"),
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

describe("the next steps", () => {
  const named = (typeName) => `
type zones struct{}

func (zones) Metadata(_ any, req datasource.MetadataRequest, resp *datasource.MetadataResponse) {
\tresp.TypeName = ${typeName}
}

func (zones) Schema(_ any, _ any, resp *datasource.SchemaResponse) {
\tresp.Schema = schema.Schema{Blocks: map[string]schema.Block{\n${single("one")}\t}}
}
`;
  const stepsFor = async (typeName, others) => {
    const text = source(named(typeName), { imports: [`${FRAMEWORK}/datasource`] });
    const files = { "go.mod": "module example.com/terraform-provider-demo\n", "a.go": text, ...others };
    return (await migrate(files, { unsafe: true })).nextSteps.join("\n");
  };

  test.each([
    ['fmt.Sprintf("%s_dns_zones", req.ProviderTypeName)', "data-source/demo_dns_zones:"],
    ['req.ProviderTypeName + "_dns_" + "zones"', "data-source/demo_dns_zones:"],
    ['req.ProviderTypeName + "_" + kind()', "data-source of a.go:"],
  ])("name the type that is %s", async (typeName, expected) => {
    expect(await stepsFor(typeName)).toContain(expected);
  });

  test.each([
    ["gen.go", "package main\n\n//go:generate go tool tfplugindocs\n", "again with `go generate`"],
    ["tools/tools.go", "package tools\n\n//go:generate go run example.com/tfplugindocs\n", "`go -C tools generate`"],
    ["docs/resources/a.md", "<!-- schema generated by tfplugindocs -->\n", "again with tfplugindocs"],
    ["docs/resources/a.md", "# Written by hand\n", "Update the provider's docs"],
  ])("say how the docs are made, by %s", async (file, text, expected) => {
    expect(await stepsFor('"demo_zones"', { [file]: text })).toContain(expected);
  });
});
