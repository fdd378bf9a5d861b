// What the `configuration` of a plan tells of the code.
import { childrenOf, entriesOf, itemsOf, member, stringIn } from "../../../core/json.ts";
import { isManagedTemplate } from "../retired.ts";

export interface Configured {
  /** The arguments and blocks that it sets. */
  readonly names: ReadonlySet<string>;
  /** What its provisioners use, with the path of its module: the address of a data source or a template, or `local` for any local. */
  readonly provisioned: readonly string[];
  /** The same for its arguments. */
  readonly sources: readonly string[];
}

interface Place {
  readonly module: unknown;
  readonly prefix: string;
  readonly call?: { readonly from: Place; readonly inputs: unknown };
}

/** Each resource and root output, by its address without keys. */
export function configuredIn(plan: unknown): Map<string, Configured> {
  const places: Place[] = [{ module: member(plan, "configuration", "root_module"), prefix: "" }];
  const configured = new Map<string, Configured>();
  for (const place of places)
    for (const [name, output] of entriesOf(member(place.module, "outputs")))
      configured.set(`output.${name}`, {
        names: new Set(),
        provisioned: [],
        sources: sourcesOf(output, place, new Set()),
      });
  for (const place of places) {
    for (const resource of itemsOf(member(place.module, "resources"))) {
      configured.set(`${place.prefix}${stringIn(resource, "address")}`, {
        names: new Set(entriesOf(member(resource, "expressions")).map(([name]) => name)),
        provisioned: sourcesOf(member(resource, "provisioners"), place, new Set()),
        sources: sourcesOf(member(resource, "expressions"), place, new Set()),
      });
    }
    for (const [name] of entriesOf(member(place.module, "module_calls"))) places.push(calleeOf(place, name));
  }
  return configured;
}

function calleeOf(from: Place, name: string): Place {
  const call = member(from.module, "module_calls", name);
  return {
    module: member(call, "module"),
    prefix: `${from.prefix}module.${name}.`,
    call: { from, inputs: member(call, "expressions") },
  };
}

/** Follows the references in a part of the configuration through variables and outputs. */
function sourcesOf(part: unknown, place: Place, seen: Set<unknown>): string[] {
  if (seen.has(part)) return [];
  seen.add(part);
  const references = itemsOf(member(part, "references")).map(String);
  if (references.length === 0) return childrenOf(part).flatMap((inner) => sourcesOf(inner, place, seen));
  return references.flatMap((reference) => {
    const [kind, name = "", last] = reference.replace(/\[.*?\]/g, "").split(".");
    if (kind === "var") return place.call ? sourcesOf(member(place.call.inputs, name), place.call.from, seen) : [];
    if (kind === "module") {
      const callee = calleeOf(place, name);
      return sourcesOf(member(callee.module, "outputs", ...(last ? [last] : [])), callee, seen);
    }
    if (isManagedTemplate(`${kind}.`)) return `${place.prefix}${kind}.${name}`;
    return kind === "local" ? `${place.prefix}local` : kind === "data" ? `${place.prefix}data.${name}.${last}` : [];
  });
}
