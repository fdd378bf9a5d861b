// The arguments of a file that meant something else to 0.11, each with the splices that keep its value.
import type { Splice } from "../../../lib/core/source.ts";
import type { Attribute, Block, Body } from "../../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import { walkAttributes } from "../../../lib/hcl/syntax/walk.ts";
import { isVariableFile, namesBelowTop, schemaTypeOf, terragruntItemOf } from "../find/items.ts";
import type { Context } from "../find/rule.ts";
import type { Differences, Want } from "./convert.ts";
import { pathUseOf } from "./paths.ts";
import { Reader, type Slot } from "./reader.ts";
import { resolverFor } from "./references.ts";

export interface Change {
  readonly attribute: Attribute;
  readonly splices: readonly Splice[];
  readonly found: Differences;
}

const ANY: Slot = { want: "any", isEvaluated: true };
const RAW: Slot = { want: "any", isEvaluated: false };

/** Names of references, keywords and addresses, which were never values. */
const NOT_VALUES: ReadonlyMap<string, RegExp> = new Map([
  ["resource", /^(?:depends_on|provider|lifecycle)$/],
  ["data", /^(?:depends_on|provider|lifecycle)$/],
  ["module", /^(?:source|version|providers)$/],
  ["provider", /^(?:alias|version)$/],
  ["output", /^(?!value$)/],
  ["variable", /^(?!default$)/],
  ["locals", /^$/],
]);

/** Any other string that is given a bare `true` is a switch with a third state, to which "1" and "true" are the same. */
const FREE_TEXT = /(?:^|_)(?:values?|content|template|data|description|name|command|inline|environment)$/;
const JSON_DOCUMENT = /(?:policy|policies|_definitions|_pattern|_properties)$/;

/** `context` is that of the tree as it first was, taken to be of 0.11. */
export function changesIn(file: Document, context: Context): Change[] {
  const changes: Change[] = [];
  const holdsValues = isVariableFile(file.path);
  if (holdsValues && terragruntItemOf(file)) return changes;
  const resolvers = context.modules.map((module) => resolverFor(context, module));
  const isInRoot = !holdsValues && isRoot(context);
  walkAttributes(file.body, (attribute, blocks) => {
    const slot = holdsValues ? RAW : slotOf(attribute, blocks, context);
    if (!slot) return;
    const pathUse = holdsValues ? undefined : pathUseOf(file, attribute, blocks, isInRoot);
    const readers = resolvers.map((resolve) => new Reader(file, resolve, pathUse));
    for (const reader of readers) reader.item(attribute, slot);
    const reader = readers.find(({ splices, found }) => splices.length + found.doubts.size > 0);
    if (!reader) return;
    const { splices, found } = reader;
    if (readers.every((other) => other === reader || JSON.stringify(other.splices) === JSON.stringify(splices)))
      return void changes.push({ attribute, splices, found });
    found.doubts.add(`${[...found.kept].join(" ")} The modules that share this file need different rewrites.`);
    changes.push({ attribute, splices: [], found });
  });
  return changes;
}

function isRoot({ project, modules }: Context): boolean {
  return modules.some((module) => project.callsTo(module).length === 0);
}

function slotOf(attribute: Attribute, blocks: readonly Block[], context: Context): Slot | undefined {
  const top = blocks[0];
  const path = namesBelowTop(attribute, blocks);
  const first = path[0] ?? "";
  if (!top || (NOT_VALUES.get(top.type)?.test(first) ?? true)) return undefined;
  const wanting = (want: Want) => ({ want, isEvaluated: true });
  if (top.type === "variable") return RAW;
  // Whatever reads such an output is outside the tree.
  if (top.type === "output") return isRoot(context) ? wanting("text") : ANY;
  const type = schemaTypeOf(top);
  if (type === undefined) return ANY;
  if (path.length === 1 && first === "count") return wanting("natural");
  if (first === "provisioner" || first === "connection")
    return path.some((step) => FREE_TEXT.test(step)) ? wanting("text") : ANY;

  const slotAt = (steps: readonly string[]): Slot => {
    const kind = context.schemas.kindOf(type, steps);
    const last = steps.at(-1) ?? "";
    // An old `tags` of an autoscaling group is a list of objects.
    if (kind === "map") return type === "aws_autoscaling_group" ? ANY : wanting("text");
    if (kind === "list" || kind === "set") return wanting("text");
    if (kind === "number" || kind === "bool") return wanting(kind);
    if (kind === "string")
      return { want: FREE_TEXT.test(last) ? "text" : "any", isEvaluated: true, isJson: JSON_DOCUMENT.test(last) };
    return kind === "block" || kind === "objects"
      ? { want: "any", isEvaluated: true, at: (key) => slotAt([...steps, key]) }
      : ANY;
  };
  return path.slice(1).reduce((slot, step) => slot.at?.(step) ?? slot, slotAt([first]));
}

/** Gives the argument of `file` that stands where one of `first` stood. Edits to other arguments leave that place as it is. */
export function counterpartsIn(file: Document, first: Document): (attribute: Attribute) => Attribute | undefined {
  if (file === first) return (attribute) => attribute;
  const places = new Map(Array.from(byPlace(first.body), ([place, attribute]) => [attribute, place]));
  const current = byPlace(file.body);
  return (attribute) => current.get(places.get(attribute) ?? "");
}

function byPlace(top: Body): Map<string, Attribute> {
  const places = new Map<string, Attribute>();
  const counts = new Map<string, number>();
  const add = (body: Body, outer: string) => {
    for (const item of body.items) {
      if (item.kind === "block") {
        add(item.body, outer + JSON.stringify([item.type, ...item.labels.map(({ value }) => value)]));
        continue;
      }
      const path = `${outer} ${item.name}`;
      const count = (counts.get(path) ?? 0) + 1;
      counts.set(path, count);
      places.set(`${path} ${count}`, item);
    }
  };
  add(top, "");
  return places;
}
