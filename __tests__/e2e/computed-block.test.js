// Compiles the fixtures' providers and has Terraform use them before and after the migration.
import fs from "node:fs";
import path from "node:path";
import { dataSourceFiles, NEVER_NIL, resourceFiles, RESOURCES, SAVES_NIL } from "../go/method-bodies.js";
import { projectRoot, readTree, writeTree } from "../support/files.js";
import { fixturesOf } from "../support/fixtures.js";
import { configuration, servingCode } from "./computed-block-serve.js";
import { must, run, scratch, terraform, tfshift } from "./support.js";

const fixtures = fixturesOf("computed-block");
const go = (cwd, ...args) => run(cwd, ["go", ...args], { env: { GOFLAGS: "-mod=mod -trimpath -buildvcs=false" } });

/** A copy of a provider, with a way to build it and to run Terraform on its example. */
function provider(source, served) {
  const home = scratch(source);
  if (served) writeTree(home, { "main.go": servingCode(served), "example/main.tf": configuration(served) });
  const config = path.join(scratch(), "terraformrc");
  const binaries = path.dirname(config);
  const override = `dev_overrides { "example.com/test/demo" = ${JSON.stringify(binaries)} }`;
  fs.writeFileSync(config, `provider_installation {\n  ${override}\n}\n`);
  const inExample = (...args) => terraform(path.join(home, "example"), args, { config });
  return {
    build: () => must(go(home, "build", "-ldflags=-s -w", "-o", path.join(binaries, "terraform-provider-demo"), ".")),
    migrate: (...flags) => must(tfshift(home, ["migrate", "--only", "computed-block", ...flags])),
    terraform: inExample,
    apply: (...args) => inExample("apply", "-auto-approve", ...args),
    async outputs() {
      const outputs = JSON.parse(await must(inExample("output", "-json")));
      return Object.fromEntries(Object.entries(outputs).map(([name, { value }]) => [name, value]));
    },
  };
}

const fixture = (name) => fixtures.find((one) => one.name === name).input;

test.each([
  ["protocol 6, with a slice in the model", fixture("slice-model-plan-get"), "demo_queue.test"],
  ["protocol 5", fixture("list-block-protocol5"), "demo_cluster.test"],
  ["the example", path.join(projectRoot, "examples/computed-block"), "demo_cluster.test"],
])(
  "a resource that fails to apply is created, updated and read after the migration: %s",
  async (_, source, address) => {
    const demo = provider(source);
    await demo.build();
    const before = await demo.apply();
    expect(before.stderr.replaceAll(/\s+/g, " ")).toMatch(
      /inconsistent result after apply.*block count changed from 0 to \d/,
    );

    await demo.migrate();
    await demo.build();
    await must(demo.terraform("untaint", address));
    expect(await must(demo.apply("-var", "name=two"))).toContain("0 added, 1 changed, 0 destroyed");
    await must(demo.terraform("plan", "-detailed-exitcode", "-var", "name=two"));

    await must(demo.terraform("destroy", "-auto-approve"));
    expect(await must(demo.apply())).toContain("1 added, 0 changed, 0 destroyed");
    await must(demo.terraform("plan", "-detailed-exitcode"));
    expect(Object.values(await demo.outputs())[0]).not.toHaveLength(0);
  },
);

test("data sources without results give what they gave as blocks", async () => {
  const dataSources = "conditional decoded inner nulls observed pointer sharedHelper variable".split(" ");
  const demo = provider(fixture("empty-results"), { dataSources });
  await demo.build();
  await must(demo.apply());
  const before = await demo.outputs();
  expect(before.variable.items).toEqual([]);

  await demo.migrate();
  await demo.build();
  await must(demo.apply());
  expect(await demo.outputs()).toEqual(before);
  const { provider_schemas: schemas } = JSON.parse(await must(demo.terraform("providers", "schema", "-json")));
  const { data_source_schemas: all } = schemas["example.com/test/demo"];
  expect(Object.values(all).filter(({ block }) => block.block_types)).toEqual([]);
});

test.each([
  ["lookups-rewritten", "6", "asserted getter whole byHelper inner"],
  ["lookups-rewritten", "5", "asserted getter whole byHelper inner"],
  ["shared-block-maps", "6", "zone zones host hosts otherPackage search quickSearch rule tag"],
])("the data sources of %s give the same afterwards on protocol %s", async (name, protocol, types) => {
  const demo = provider(fixture(name), { dataSources: types.split(" ") });
  await demo.build();
  await must(demo.apply());
  const before = await demo.outputs();

  await demo.migrate("--protocol", protocol);
  await demo.build();
  await must(demo.apply());
  expect(await demo.outputs()).toEqual(before);
});

test.each(["5", "6"])(
  "every way to fill a model gives what it did with blocks, or what Create and Update have set, on protocol %s",
  async (protocol) => {
    const [bodies, resources] = [{ ...SAVES_NIL, ...NEVER_NIL }, Object.keys(RESOURCES)];
    const goMod = readTree(fixture("empty-results"))["go.mod"];
    const sources = { "go.mod": goMod, ...dataSourceFiles(bodies), ...resourceFiles(RESOURCES) };
    const demo = provider(scratch(sources), { dataSources: Object.keys(bodies), resources });
    await demo.build();
    await must(demo.apply(...Object.keys(bodies).map((name) => `-target=data.demo_${name.toLowerCase()}.this`)));
    const before = await demo.outputs();
    expect(Object.keys(before)).toEqual(Object.keys(bodies).toSorted());

    await demo.migrate("--protocol", protocol);
    await demo.build();
    const applied = (step) =>
      Object.fromEntries(
        Object.entries(RESOURCES).map(([name, { ids }]) => [
          name,
          { items: ids.slice(step, step + 1).map((id) => ({ id })) },
        ]),
      );
    await must(demo.apply());
    expect(await demo.outputs()).toMatchObject({ ...before, ...applied(0) });
    await must(demo.apply("-var", "name=two"));
    expect(await demo.outputs()).toMatchObject(applied(1));
  },
);

const some = { items: [{ id: "a" }] };
const none = { items: [] };
const fresh = { items: [{ id: "two" }] };
const kept = { items: [{ id: "one" }] };

test.each([
  [
    "update-methods",
    [],
    {},
    { appends: none, copies: some, helper: none, skips: some, skipsNative: some, sometimes: some },
  ],
  [
    "update-keeps-value",
    [],
    {},
    {
      renamed: fresh,
      renamedNative: fresh,
      accumulates: some,
      fromConfig: kept,
      constant: some,
      onChange: fresh,
      onChangePointer: { items: { id: "two" } },
      freshModel: kept,
      planAsState: kept,
      twoBlocks: { ...fresh, more: kept.items },
    },
  ],
  [
    "plan-through-helpers",
    [],
    {},
    {
      untyped: fresh,
      methodValue: fresh,
      returnsError: fresh,
      returnsFound: fresh,
      predicate: fresh,
      fallsThrough: fresh,
      unlessFailed: fresh,
      valueFrom: fresh,
      unnamedContext: fresh,
    },
  ],
  ["inside-set-block", [], { body: "  rules { port = 80 }\n" }, { firewall: { rules: [some] } }],
  ["set-as-list", ["--set-as-list"], {}, { channel: none, native: some }],
])("the resources of %s are created and updated in place", async (name, flags, served, expected) => {
  const demo = provider(fixture(name), { ...served, resources: Object.keys(expected) });
  await demo.migrate(...flags);
  await demo.build();
  await must(demo.apply());
  expect(await must(demo.apply("-var", "name=two"))).toContain(
    `0 added, ${Object.keys(expected).length} changed, 0 destroyed`,
  );
  await must(demo.terraform("plan", "-detailed-exitcode", "-var", "name=two"));
  expect(await demo.outputs()).toMatchObject(expected);
});

test("every migrated fixture passes go vet, and gofmt if it did before", async () => {
  const requirements = ["terraform-plugin-framework v1.19.0", "terraform-plugin-framework-validators v0.19.0"];
  const home = scratch({
    "go.mod": `module example.com/all\n\ngo 1.26\n\n${requirements.map((one) => `require github.com/hashicorp/${one}\n`).join("")}`,
  });
  for (const { name, output } of fixtures.filter((one) => fs.existsSync(one.output))) {
    const sources = Object.entries(readTree(output))
      .filter(([file]) => file.endsWith(".go"))
      .map(([file, text]) => [file, text.replaceAll('"example.com/demo/', `"example.com/all/${name}/`)]);
    writeTree(path.join(home, name), Object.fromEntries(sources));
  }
  await must(go(home, "vet", "./..."));
  const untidy = await must(run(home, ["gofmt", "-l", "."]));
  expect(untidy.trim().split("\n").map(path.dirname)).toEqual(["crlf-bom", "not-gofmt-clean"]);
});
