// Compiles the fixtures' providers and has Terraform use them before and after the migration.
import fs from "node:fs";
import path from "node:path";
import { projectRoot, readTree, writeTree } from "../support/files.js";
import { fixturesOf } from "../support/fixtures.js";
import { must, run, scratch, terraform, tfshift } from "./support.js";

const fixtures = fixturesOf("computed-block");
const go = (cwd, ...args) => run(cwd, ["go", ...args], { env: { GOFLAGS: "-mod=mod -trimpath -buildvcs=false" } });

/** A copy of a provider, with a way to build it and to run Terraform on its example. */
function provider(source) {
  const home = scratch(source);
  const config = path.join(scratch(), "terraformrc");
  const binaries = path.dirname(config);
  const override = `dev_overrides { "example.com/test/demo" = ${JSON.stringify(binaries)} }`;
  fs.writeFileSync(config, `provider_installation {\n  ${override}\n}\n`);
  const inExample = (...args) => terraform(path.join(home, "example"), args, { config });
  return {
    build: () => must(go(home, "build", "-ldflags=-s -w", "-o", path.join(binaries, "terraform-provider-demo"), ".")),
    migrate: () => must(tfshift(home, ["migrate", "--only", "computed-block"])),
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

test("a data source without results still gives an empty list", async () => {
  const demo = provider(fixture("data-source-empty-result"));
  await demo.build();
  await must(demo.apply());
  expect(await demo.outputs()).toEqual({ count: 0, ids: [] });

  await demo.migrate();
  await demo.build();
  await must(demo.terraform("plan", "-detailed-exitcode"));
  const { provider_schemas: schemas } = JSON.parse(await must(demo.terraform("providers", "schema", "-json")));
  expect(schemas["example.com/test/demo"].data_source_schemas.demo_alarms.block.attributes.alarms.computed).toBe(true);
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
