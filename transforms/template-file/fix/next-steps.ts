// Old state keeps asking for the provider, however complete the rewrite.
import type { Workspace } from "../../../lib/core/transform.ts";
import { shellWord } from "../../../lib/core/wording.ts";
import { addressOf, argumentOf, type Module } from "../../../lib/terraform/module.ts";
import { type Project, projectOf } from "../../../lib/terraform/project.ts";
import { describeUses, TEMPLATE_PROVIDER } from "../../../lib/terraform/provider-uses.ts";

/** Beyond this many in one root, reading them from the state is the better way. */
const MAX_ADDRESSES = 100;

export function nextSteps(before: Workspace, after: Workspace): string[] {
  if (before === after) return [];
  const [old, current] = [projectOf(before), projectOf(after)];
  const migrated = TEMPLATE_PROVIDER.modulesIn(old).filter(
    (module) =>
      TEMPLATE_PROVIDER.blocksIn(current.module(module.directory)).length < TEMPLATE_PROVIDER.blocksIn(module).length,
  );
  if (migrated.length === 0) return [];
  const roots = [...new Set(migrated.flatMap((module) => old.rootsOf(module)))].map((root) => ({
    root,
    uses: TEMPLATE_PROVIDER.needsBelow(current, current.module(root.directory)),
  }));
  const free = roots.filter(({ uses }) => uses.length === 0).map(({ root }) => root);
  const holding = new Set(TEMPLATE_PROVIDER.modulesIn(old).flatMap((module) => old.withCallers(module)));
  const blocked = roots
    .filter(({ uses }) => uses.length > 0)
    .map(
      ({ root, uses }) =>
        `The root module ${after.display(root.directory)} still needs the template provider for ${describeUses(after, uses)}.`,
    );
  if (free.length === 0) return blocked;
  return [
    ...blocked,
    [
      "Existing state still lists the old data sources, so Terraform keeps asking for the template provider.",
      "Where it can be installed, run this in each root module and workspace; the plan shows no change:",
      "  terraform init",
      "  terraform plan",
      "  terraform apply -refresh-only",
      "  terraform init",
    ].join("\n"),
    [
      "Where it cannot be installed (Apple Silicon), take them out of each state instead.",
      "The first init fails but sets up the backend; .terraform.lock.hcl must no longer list the provider:",
      ...free.flatMap((root) => stateCommands(old, root, holding)),
    ].join("\n"),
  ];
}

function stateCommands(project: Project, root: Module, holding: ReadonlySet<Module>): string[] {
  const directory = project.workspace.display(root.directory);
  const terraform = directory === "." ? "terraform" : `terraform ${shellWord(`-chdir=${directory}`)}`;
  const addresses = addressesIn(project, root, holding);
  const removal = addresses ? `${terraform} state rm ${addresses.map(shellWord).join(" ")}` : undefined;
  // The script that state-steps prints ends with an init of its own.
  const scripted = `(cd ${shellWord(directory)} && terraform state pull | tfshift state-steps | sh)`;
  return [`${terraform} init`, ...(removal ? [removal, `${terraform} init`] : [scripted])].map(
    (command) => `  ${command}`,
  );
}

/** Undefined where only the state knows them: under a module call with `count` or `for_each`. */
function addressesIn(project: Project, root: Module, holding: ReadonlySet<Module>): string[] | undefined {
  const addresses = new Set<string>();
  const pending = [{ module: root, prefix: "" }];
  for (const { module, prefix } of pending) {
    for (const { block } of TEMPLATE_PROVIDER.blocksIn(module)) addresses.add(prefix + addressOf(block));
    for (const call of project.callsIn(module)) {
      const callee = project.calleeOf(call);
      if (!callee || !holding.has(callee)) continue;
      if (argumentOf(call.definition, "count") ?? argumentOf(call.definition, "for_each")) return undefined;
      pending.push({ module: callee, prefix: `${prefix}module.${call.name}.` });
    }
    if (Math.max(addresses.size, pending.length) > MAX_ADDRESSES) return undefined;
  }
  return [...addresses];
}
