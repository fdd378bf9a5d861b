// A provider that has no `source` is looked for in HashiCorp's namespace, which most have left.
import { posix } from "node:path";
import { memoize } from "../../../../lib/core/memo.ts";
import type { Workspace } from "../../../../lib/core/transform.ts";
import type { Block } from "../../../../lib/hcl/syntax/ast.ts";
import { attributeOf, blocksOf, keyOf, leadingNames, stringValue } from "../../../../lib/hcl/syntax/query.ts";
import { unitsRunning } from "../../../../lib/terraform/callers/terragrunt.ts";
import { ancestorsOf } from "../../../../lib/terraform/directories.ts";
import type { Module } from "../../../../lib/terraform/module.ts";
import { lockEntriesOf, requirementsOf } from "../../../../lib/terraform/providers.ts";
import type { FileIndex } from "../../find/file-index.ts";
import { suspected } from "../../find/rule.ts";

/** With those whose earlier releases are still there, and Terraform's own. */
const IN_NAMESPACE = new Set(
  `ad alicloud archive assert aws awscc azuread azurerm azurestack boundary cloudinit consul dns external github
  google google-beta googleworkspace hcp hcs helm http kubernetes kubernetes-alpha local nomad null oci opc oraclepaas random
  salesforce template terraform tfcoremock tfe tfmigrate time tls vault vsphere`.split(/\s+/),
);

function providerOf({ type, labels, body }: Block): string | undefined {
  const label = labels[0]?.value;
  if (type === "provider") return label;
  if (type !== "resource" && type !== "data") return undefined;
  const named = attributeOf(body, "provider")?.value;
  return named ? (stringValue(named)?.split(".")[0] ?? leadingNames(named)[0]) : label?.split("_", 1)[0];
}

/** By each provider that has no source, the first block that uses it. */
const firstUses = memoize((module: Module) => {
  const uses = new Map(module.blocks.toReversed().map(({ block }) => [providerOf(block), block]));
  for (const {
    attribute: { name, value },
  } of requirementsOf(module))
    if (value.kind === "object" && value.items.some((item) => keyOf(item) === "source")) uses.delete(name);
  return uses;
});

/** In a provider's own repository, configurations are snippets for its docs and input to its tests, which supply it. */
function isInProvider(workspace: Workspace, { directory }: Module): boolean {
  return ancestorsOf(directory).some((above) =>
    /^module\s+\S*terraform-provider-/m.test(workspace.read(posix.join(above, "go.mod"))?.text ?? ""),
  );
}

export function* providerSource({ file }: FileIndex) {
  for (const block of blocksOf(file.body)) {
    const name = providerOf(block);
    if (name === undefined || IN_NAMESPACE.has(name)) continue;
    yield suspected({ start: block.start, end: block.body.start }, (fix, { project, modules }) => {
      // Terragrunt may generate the requirement, and a lock file shows that `init` has found the provider.
      const lacksSource = (module: Module) =>
        firstUses(module).get(name) === block &&
        module.broken.length === 0 &&
        !isInProvider(project.workspace, module) &&
        !project
          .withCallers(module)
          .some(
            ({ directory }) =>
              unitsRunning(project.workspace, directory).some(({ generates }) => generates.length > 0) ||
              lockEntriesOf(project.workspace, directory, `hashicorp/${name}`).length > 0,
          );
      if (modules.some(lacksSource))
        fix.refuse(
          "missing-source",
          `The provider \`${name}\` has no \`source\`, so Terraform looks for hashicorp/${name}.`,
        );
    });
  }
}
