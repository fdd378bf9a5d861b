// What the code shows of the keys and values in a site's `vars`.
import { memoize } from "../../../core/memo.ts";
import type { ObjectExpression } from "../../../hcl/syntax/ast.ts";
import { isNull, keyOf, unwrap } from "../../../hcl/syntax/query.ts";
import { type FlowValue, partOf, sourcesOf, targetOf } from "../../flow/value.ts";
import type { PlacedExpression } from "../../refactor/json.ts";
import { valueAt } from "../../refactor/to-local/data-block.ts";
import type { Site } from "./site.ts";

/** Ends a cycle of locals. */
const MAX_HOPS = 20;

/** The keys that an object surely has, and whether those are all. */
interface Keys {
  readonly keys: readonly string[];
  readonly isComplete: boolean;
}

const itemsByKey = memoize(({ items }: ObjectExpression) => new Map(items.map((item) => [keyOf(item), item])));

/** `vars` as an object that is written out with all of its keys. */
export function writtenVars({ args: { vars } }: Site): PlacedExpression<ObjectExpression> | undefined {
  const node = vars && unwrap(vars.node);
  return vars && node?.kind === "object" && !itemsByKey(node).has(undefined) ? { file: vars.file, node } : undefined;
}

/** The value that written `vars` have in force under a key. */
export function writtenValue(site: Site, name: string): PlacedExpression | undefined {
  const vars = writtenVars(site);
  const item = vars && itemsByKey(vars.node).get(name);
  return vars && item && { file: vars.file, node: item.value };
}

export function hasNoVars(site: Site): boolean {
  return !site.args.vars || isNull(site.args.vars.node) || writtenVars(site)?.node.items.length === 0;
}

/** Through locals, conditionals and `merge`. */
function knownKeys(site: Site, value: FlowValue, hops = 0): Keys {
  const node = unwrap(value.node);
  const target = targetOf(partOf(value, node));
  if (node.kind === "object") {
    const keys = node.items.flatMap((item) => keyOf(item) ?? []);
    return { keys, isComplete: keys.length === node.items.length };
  }
  if (node.kind === "conditional" && hops < MAX_HOPS) {
    const [a, b] = [node.whenTrue, node.whenFalse].map((branch) => knownKeys(site, partOf(value, branch), hops + 1));
    const keys = a?.keys.filter((key) => b?.keys.includes(key)) ?? [];
    return { keys, isComplete: [a, b].every((side) => side?.isComplete && side.keys.length === keys.length) };
  }
  const isLocal = target?.address.startsWith("local.") && target.path.length === 0;
  const isMerge = node.kind === "call" && (node.name === "merge" || node.name === "tomap") && !node.expands;
  const inputs = isMerge
    ? node.args.map((arg) => partOf(value, arg))
    : isLocal
      ? sourcesOf(site.project, partOf(value, node))
      : [];
  const parts = hops < MAX_HOPS ? inputs.map((input) => knownKeys(site, input, hops + 1)) : [];
  return {
    keys: parts.flatMap(({ keys }) => keys),
    isComplete: parts.length > 0 && parts.every(({ isComplete }) => isComplete),
  };
}

export function keysOf(site: Site): Keys {
  return hasNoVars(site) || !site.args.vars
    ? { keys: [], isComplete: true }
    : knownKeys(site, valueAt(site, site.args.vars.node));
}

/** The value under one key of `vars`, or under any. */
export function entryOf(site: Site, vars: PlacedExpression, name: string): FlowValue {
  const written = writtenValue(site, name);
  return written ? valueAt(site, written.node) : partOf(valueAt(site, vars.node), vars.node, [name]);
}
