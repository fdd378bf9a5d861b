// The shared operations, on a provider that no transform of ours knows.
import { locate } from "../../lib/core/source.ts";
import { planTexts } from "../../lib/commands/migration.ts";
import { projectOf } from "../../lib/terraform/project.ts";
import { Provider } from "../../lib/terraform/provider-uses.ts";
import { freeLabel, rename } from "../../lib/terraform/refactor/rename.ts";
import { retireDeclarations } from "../../lib/terraform/refactor/retire-provider.ts";
import { sharingGroup } from "../../lib/terraform/refactor/shared-files.ts";
import { TerraformFix } from "../../lib/terraform/refactor/terraform-fix.ts";
import { convertToLocals } from "../../lib/terraform/refactor/to-local/convert.ts";

const provider = new Provider("old", ["old_thing", "old_values"]);
const schema = { arguments: ["inputs"], mainRole: "outputs", attributes: new Map([["outputs", { role: "outputs" }]]) };

function convert(project, module, { file, block }) {
  const fix = new TerraformFix(project, locate(file, block));
  const definition = [...module.definitions.values()].find(({ parts }) => parts[0].block === block);
  if (!definition) return [];
  const group = sharingGroup(project, { module, definition });
  if (block.type === "resource") rename(fix, group[0], ["new_thing", freeLabel(fix.project, group, "new_thing")]);
  else
    convertToLocals(
      fix,
      group,
      schema,
      (writer) => void writer.define("outputs", writer.copy(writer.source.args.inputs)),
    );
  return fix.finding("converted", "It is converted.");
}

const transform = {
  id: "old",
  summary: "",
  reasons: Object.fromEntries(
    ["converted", "provider-removed", "provider-needed"].map((code) => [code, { why: "", help: "" }]),
  ),
  run(workspace) {
    const project = projectOf(workspace);
    const blocks = provider
      .modulesIn(project)
      .flatMap((module) => provider.blocksIn(module).flatMap((block) => convert(project, module, block)));
    return [...blocks, ...retireDeclarations(project, provider)];
  },
};

async function migrated(texts) {
  const { changes } = await planTexts(texts, { transforms: [transform] });
  return Object.fromEntries(changes.map(({ file, after }) => [file, after]));
}

test("a resource is renamed in overrides, JSON, tests and depends_on, and its provider goes", async () => {
  const files = (type, name) => ({
    "main.tf": `resource "new_thing" "a" {}\n\nresource "${type}" "${name}" {}\n\noutput "o" {\n  value      = 1\n  depends_on = [${type}.${name}]\n}\n`,
    "override.tf.json": `{ "resource": { "${type}": { "${name}": { "size": 2 } } } }\n`,
    "a.tftest.hcl": `run "r" {\n  assert {\n    condition = ${type}.${name}.id != ""\n  }\n}\n`,
  });
  const after = await migrated({ ...files("old_thing", "a"), "providers.tf": 'provider "old" {}\n' });
  expect(after).toEqual({ ...files("new_thing", "a_2"), "providers.tf": "" });
});

test("a data source becomes a local, with its count and its ordering", async () => {
  const after = await migrated({
    "main.tf": `resource "x_y" "first" {}

data "old_values" "v" {
  count      = 2
  inputs     = { n = count.index }
  depends_on = [x_y.first]
}

output "o" {
  value = data.old_values.v[1].outputs.n
}
`,
  });
  expect(after["main.tf"]).toBe(`resource "x_y" "first" {}

locals {
  v = [for i in range(2) : { n = i }]
}

output "o" {
  value = local.v[1].n

  depends_on = [x_y.first]
}
`);
});
