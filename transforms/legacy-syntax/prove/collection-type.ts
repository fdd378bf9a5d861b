// What `type = "list"` and `type = "map"` become.
import { groupBy } from "../../../lib/core/memo.ts";
import { variableFilesFor } from "../../../lib/terraform/callers/tfvars.ts";
import { parameterType } from "../../../lib/terraform/functions.ts";
import { type Reference, referencesTo } from "../../../lib/terraform/references.ts";
import type { Context } from "../find/rule.ts";
import { membersOf, type Shape, Shapes } from "./shapes.ts";

export function collectionType(kind: "list" | "map", address: string, context: Context): string {
  const { modules } = context;
  const values = modules.flatMap((module) => {
    const variable = module.definitions.get(address);
    return variable ? new Shapes(context, module).valuesOf(variable) : [];
  });
  // `list(any)` wants one type for all elements, and 0.11 did not.
  if (!values.every(({ members }) => canShareType(members))) return "any";
  const members = membersOf(values);
  // To 0.11 a number was a string, and to 0.12 it is not.
  const isString = (member: Shape) => member.kind === "string" || (member.kind === "scalar" && context.era === "0.11");
  const holdsStrings =
    members.length > 0 &&
    !modules.some((module) => variableFilesFor(context.project, module).some(({ broken }) => broken.length > 0)) &&
    members.every(isString) &&
    !modules.some((module) => referencesTo(module, address).some(looksInsideElement));
  return `${kind}(${holdsStrings ? "string" : "any"})`;
}

function canShareType(shapes: readonly Shape[]): boolean {
  const known = shapes.filter(({ kind }) => kind !== "unknown");
  const [first] = known;
  if (!first || known.length === 1) return true;
  if (first.kind === "string" || first.kind === "scalar") {
    return known.every(({ kind }) => kind === "string" || kind === "scalar");
  }
  if (known.some(({ kind }) => kind !== first.kind)) return false;
  const keysOf = ({ keys }: Shape) => keys?.map(String).toSorted().join();
  if (first.keys === undefined || known.some((shape) => keysOf(shape) !== keysOf(first))) {
    return canShareType(membersOf(known));
  }
  // Objects with the same keys stay objects, in which each key has a type of its own.
  const fields = known.flatMap(({ members, keys }) => members.map((member, index) => ({ member, key: keys?.[index] })));
  return [...groupBy(fields, ({ key }) => key).values()].every((same) =>
    canShareType(same.map(({ member }) => member)),
  );
}

/** `var.x[0].name`, `lookup(var.x[0], …)` and the like. */
function looksInsideElement({ rest, node, visit }: Reference): boolean {
  const parent = visit.parent?.node;
  const isOpened = parent?.kind === "call" && parameterType(parent, node) === "collection";
  return rest.length > 1 || (rest.length === 1 && isOpened);
}
