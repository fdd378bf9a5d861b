// In the mirror, `abspath` and `path.cwd` give another text than the state has. Left so, that would plan changes
// that the user never sees, and the values that those make unknown could hide a real difference.
import path from "node:path";
import { JSON_STRING, replaceStrings } from "../../state/edit.ts";
import { isObject } from "../../../core/json.ts";
import { type Change, type MarkedValue, NO_CHANGE, type Plan } from "../plan.ts";
import { diffValues, isUnknown } from "../values.ts";

/** The state with the mirror's spelling of each text that the plan shows to come from the mirror's path. */
export function relocatedState(state: string, planJson: string, top: string): string {
  const prefix = prefixOf(top);
  const mirrored = (planJson.match(JSON_STRING) ?? [])
    .map((token) => JSON.parse(token) as string)
    .filter((text) => text.includes(prefix));
  if (mirrored.length === 0) return state;
  return replaceStrings(state, new Map(mirrored.map((text) => [text.replaceAll(prefix, ""), text])));
}

/** Also drops a change that is due to the path alone, as where a provider reads the real one back from its API. */
export function withRealPaths(plan: Plan, top: string): Plan {
  const prefix = prefixOf(top);
  const real = (marked: MarkedValue) => ({ ...marked, value: without(prefix, marked.value) });
  const changes = plan.changes.map((change): Change => {
    const moved = { ...change, prior: real(change.prior), planned: real(change.planned) };
    const isPathAlone = /^(?:update|replace)/.test(change.action) && changesValue(change) && !changesValue(moved);
    return isPathAlone ? { ...moved, action: NO_CHANGE, planned: moved.prior } : moved;
  });
  return { ...plan, changes, readings: plan.readings.map((reading) => ({ ...reading, ...real(reading) })) };
}

/** What the mirror puts into a path, after the drive if there is one. Terraform writes `/` on every system. */
function prefixOf(top: string): string {
  return `/${path.relative(path.parse(top).root, top).replaceAll(path.sep, "/")}`;
}

/** Apart from those that the provider computes anew. */
function changesValue({ prior, planned, configured }: Change): boolean {
  const differences = diffValues(prior, planned, { secrets: [], marks: [], areEquivalent: () => false });
  return differences.some(({ path: [name], after }) => !isUnknown(after) || configured?.has(String(name)) !== false);
}

function without(prefix: string, value: unknown): unknown {
  if (typeof value === "string") return value.replaceAll(prefix, "");
  if (Array.isArray(value)) return value.map((item) => without(prefix, item));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, without(prefix, item)]));
}
