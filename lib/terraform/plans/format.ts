// Tells the output of `terraform show -json PLAN` from what users take for it.
import { childrenOf, entriesOf, isObject, itemsOf, member, stringIn } from "../../core/json.ts";

const PLAN_PARTS = ["planned_values", "resource_changes", "output_changes"];

/** Those that are compared, and those that tell of no change. */
const KNOWN_PARTS = new Set([
  ...PLAN_PARTS,
  "action_invocations",
  "checks",
  "condition_results",
  "configuration",
  "prior_state",
  "proposed_unknown",
  "provider_schemas",
  "relevant_attributes",
  "resource_drift",
  "variables",
]);
const KNOWN_ACTIONS = new Set(["no-op", "create", "read", "update", "delete", "forget"]);

const HOW_TO_MAKE = "Make one with `terraform plan -out=PLAN` and `terraform show -json PLAN`.";

/** The resources of the refreshed state. Data sources that were read during the plan are listed only here. */
export function priorResources(plan: unknown): unknown[] {
  return resourcesIn(member(plan, "prior_state", "values", "root_module"));
}

/** The objects in the state that the plan says nothing of, as under `-target`. */
export function omittedAddresses(plan: unknown): string[] {
  const planned = new Set(
    itemsOf(member(plan, "resource_changes")).flatMap((one) => [
      member(one, "address"),
      member(one, "previous_address"),
    ]),
  );
  return priorResources(plan)
    .filter((resource) => member(resource, "mode") === "managed")
    .flatMap((resource) => stringIn(resource, "address") ?? [])
    .filter((address) => !planned.has(address));
}

/** OpenTofu lists the opening of an ephemeral resource, which leaves nothing behind. */
export function lastingChanges(plan: unknown): unknown[] {
  return itemsOf(member(plan, "resource_changes")).filter(
    (resource) => itemsOf(member(resource, "change", "actions")).join() !== "open",
  );
}

/** What the plan holds that this program cannot judge, such as deferred changes. */
export function unknownKinds(plan: unknown): string[] {
  const parts = entriesOf(plan).filter(([name, part]) => !KNOWN_PARTS.has(name) && childrenOf(part).length > 0);
  const resources = lastingChanges(plan);
  const changes = [
    ...resources.map((resource) => member(resource, "change")),
    ...childrenOf(member(plan, "output_changes")),
  ];
  const actions = changes.flatMap((change) => itemsOf(member(change, "actions"))).map(String);
  const modes = resources.flatMap((resource) => stringIn(resource, "mode") ?? []);
  const kinds = [
    ...parts.map(([name]) => `the part ${JSON.stringify(name)}`),
    ...actions.filter((action) => !KNOWN_ACTIONS.has(action)).map((action) => `the action ${JSON.stringify(action)}`),
    ...modes.filter((mode) => mode !== "managed" && mode !== "data").map((mode) => `the mode ${JSON.stringify(mode)}`),
  ];
  return [...new Set(kinds)];
}

export function whyNotJson(text: string): string | undefined {
  if (text.trim() === "") return `The file is empty. ${HOW_TO_MAKE}`;
  if (text.startsWith("PK")) return "This is a binary plan. Convert it with `terraform show -json`.";
  if (text.startsWith('{"@level"')) return `This is the log of \`terraform plan -json\`, not a plan. ${HOW_TO_MAKE}`;
  return undefined;
}

export function whyNotAPlan(json: unknown): string | undefined {
  const version = stringIn(json, "format_version");
  if (member(json, "lineage") !== undefined || member(json, "values") !== undefined)
    return `This is a state, not a plan. ${HOW_TO_MAKE}`;
  if (PLAN_PARTS.every((part) => member(json, part) === undefined))
    return `This JSON is not a Terraform plan. ${HOW_TO_MAKE}`;
  if (version !== undefined && !/^[01]\./.test(version))
    return `Version ${JSON.stringify(version)} of the plan format is not known.`;
  if (member(json, "errored") === true) return "Terraform met an error while making this plan, so it is incomplete.";

  const resources = member(json, "resource_changes") ?? [];
  if (!Array.isArray(resources)) return "resource_changes is not a list.";
  if (!Array.isArray(member(json, "action_invocations") ?? [])) return "action_invocations is not a list.";
  const outputs = member(json, "output_changes") ?? {};
  if (!isObject(outputs)) return "output_changes is not an object.";
  const index = resources.findIndex((item) => !stringIn(item, "address") || !hasActions(member(item, "change")));
  if (index >= 0) return `resource_changes[${index}] lacks its address or its actions.`;
  const output = Object.keys(outputs).find((key) => !hasActions(outputs[key]));
  return output === undefined ? whyNoChanges(json) : `output_changes[${JSON.stringify(output)}] lacks its actions.`;
}

function hasActions(change: unknown): boolean {
  const actions = itemsOf(member(change, "actions"));
  return actions.length > 0 && actions.every((action) => typeof action === "string");
}

/** Such a plan would agree with any other. */
function whyNoChanges(plan: unknown): string | undefined {
  if (member(plan, "resource_changes") !== undefined) return undefined;
  if (omittedAddresses(plan).length > 0)
    return `This plan leaves out every resource, as one made with -refresh-only does. ${HOW_TO_MAKE}`;
  const values = member(plan, "planned_values");
  const hasValues = resourcesIn(member(values, "root_module")).length + entriesOf(member(values, "outputs")).length > 0;
  if (hasValues && member(plan, "output_changes") === undefined)
    return `This plan has neither resource_changes nor output_changes, which are what is compared. ${HOW_TO_MAKE}`;
  return undefined;
}

function resourcesIn(module: unknown): unknown[] {
  return [...itemsOf(member(module, "resources")), ...itemsOf(member(module, "child_modules")).flatMap(resourcesIn)];
}
