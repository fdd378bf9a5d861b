// Says why keys cannot be had, and what would supply them.
import { shellWord } from "../../../lib/core/wording.ts";
import type { Expression } from "../../../lib/hcl/syntax/ast.ts";
import { referentsIn } from "../../../lib/terraform/references.ts";
import { dependenciesOf, vertexAt } from "../../../lib/terraform/symbolic/graph.ts";
import type { Instance } from "../../../lib/terraform/symbolic/instance.ts";
import type { KeyFault } from "../../../lib/terraform/symbolic/keys.ts";
import type { ForEachFix } from "../reasons.ts";
import { whyPublished, whyUnseen } from "../states/origins.ts";
import { callsDownTo, stateOf } from "../states/state.ts";

const CODES = { unknown: "keys-unknown", sensitive: "keys-sensitive", invalid: "keys-unfit" } as const;

/** Such as " in module.web, with live.tfvars". Empty for a root of which nothing more is known. */
export function describeInstance(instance: Instance): string {
  const { origin } = instance.top;
  const state = stateOf(instance);
  const path = callsDownTo(instance)
    .map(({ call }) => `module.${call.name}`)
    .join(".");
  const source = origin.kind === "test" ? ` in the test "${origin.name}"` : "";
  const hasEvidence = state?.evidence.plan ?? state?.evidence.layers;
  return `${path && ` in ${path}`}${state && hasEvidence ? `, in the state of ${state.name}` : source}`;
}

export function refuseCallers(fix: ForEachFix, { module }: Instance, consequence: string): undefined {
  const { project } = fix;
  const unseen = whyUnseen(project, module);
  const place = project.workspace.display(module.directory);
  const message = `The module ${place === "." ? "" : `in ${place} `}${unseen ?? whyPublished(project, module)}, so ${consequence}.`;
  const help = "Have that caller load the module by its path in the tree and run again, or convert the blocks by hand.";
  return fix.refuse("keys-outside", message, unseen === undefined ? {} : { help });
}

/** `source` is the expression that the fault comes from. */
export function refuseKeys(
  fix: ForEachFix,
  instance: Instance,
  { kind, cause, repeated }: Omit<KeyFault, "subject">,
  subject: string,
  source: { readonly instance: Instance; readonly node: Expression },
): undefined {
  const { top } = instance;
  const state = stateOf(instance);
  // A value that is no key must not leave a plan.
  const fault = repeated === undefined || state?.evidence.plan ? cause : `is ${repeated} twice`;
  const message = `${subject.replace(/^an /, "An ").replace(/^the /, "The ")} ${fault}${describeInstance(instance)}.`;
  if (top.origin.kind === "unseen" && (kind === "unknown" || kind === "unseen"))
    return refuseCallers(fix, top, `${subject} cannot be seen`);
  if (kind !== "unseen") return fix.refuse(CODES[kind], message);

  const reached = new Set(referentsIn(source.node).map(({ address }) => vertexAt(source.instance, address)));
  for (const vertex of reached) for (const next of dependenciesOf(vertex)) reached.add(next);
  const readsData = [...reached].some(({ address }) => address.startsWith("data."));
  const unset = [...reached].find(
    ({ instance: owner, address }) => owner === top && address.startsWith("var.") && !top.valueAt(address).isLiteral,
  );
  if (!state || state.evidence.plan || (!readsData && !unset)) return fix.refuse("keys-computed", message);

  const place = fix.project.workspace.display(state.directory);
  const prefix = place === "." ? "" : shellWord(`${place}=`);
  const program = state.unit === undefined ? "terraform" : "terragrunt";
  const byPlan = `For each state of ${place === "." ? "the root" : place}, run \`${program} plan -out=PLAN && ${program} show -json PLAN > plan.json\` there and pass \`--plan ${prefix}plan.json\`.`;
  const own =
    state.unit === undefined ? "its defaults and the files that Terraform loads by itself" : "its literal inputs";
  const byFiles = `Or pass \`--var-file ${prefix}FILE\`${state.evidence.layers ? ` with ${unset?.address}` : `, or \`--no-outside-vars\` if it runs on ${own}`}.`;
  const origin = readsData ? "a data source" : `${unset?.address} of ${place === "." ? "the root" : place}`;
  const unread = state.evidence.layers?.findLast((layer) => "unread" in layer)?.unread;
  const obscured =
    unread === undefined || readsData
      ? ""
      : `, and what ${fix.project.workspace.display(unread)} sets cannot be worked out`;
  return fix.refuse("keys-unseen", `${message} The keys depend on ${origin}${obscured}.`, {
    help: readsData ? byPlan : `${byPlan} ${byFiles}`,
  });
}
