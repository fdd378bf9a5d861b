// Builds plans in the form of `terraform show -json`.
import { parsePlan } from "../../lib/commands/verify/plan.ts";

/** `rest` may hold members of the change, and `previous_address`, `deposed` and `mode`. */
export function resource(address, actions, after = {}, { previous_address, deposed, mode = "managed", ...rest } = {}) {
  return { address, previous_address, deposed, mode, change: { actions: actions.split(","), after, ...rest } };
}

export function plan(resources, rest = {}) {
  return parsePlan(JSON.stringify({ format_version: "1.2", resource_changes: resources, ...rest }), "plan.json");
}

/** The part of a plan that says which arguments the code of `a.b` sets. */
export function configuring(...names) {
  const expressions = Object.fromEntries(names.map((name) => [name, {}]));
  return { configuration: { root_module: { resources: [{ address: "a.b", expressions }] } } };
}
