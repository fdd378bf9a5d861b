// Follows a reference to a resource or a data source to the attributes that are read from it, however far from the address.
import { textOf } from "../../core/source.ts";
import type { Attribute, Block, Expression, Step } from "../../hcl/syntax/ast.ts";
import type { Document } from "../../hcl/syntax/document.ts";
import { parseLoneExpression } from "../../hcl/syntax/parser.ts";
import { attributeOf, blocksOf, leadingNames, soleInterpolation, stepName } from "../../hcl/syntax/query.ts";
import { binderOf, moveSpans, type Scope, type Visit, visitsIn, walk, walkAttributes } from "../../hcl/syntax/walk.ts";
import { argumentOf, type Module, type PlacedBlock } from "../module.ts";
import type { Project } from "../project.ts";
import { ownerOf, type Reference } from "../references.ts";
import { isDependency, liveReferences } from "./live-references.ts";
import type { Member } from "./shared-files.ts";

export type Repetition = "single" | "count" | "for_each";

export function repetitionOf({ count, for_each: forEach }: { count?: unknown; for_each?: unknown }): Repetition {
  return count ? "count" : forEach ? "for_each" : "single";
}

/** One attribute that is read. */
export interface Read {
  readonly name: string;
  /** The traversal that holds the step. */
  readonly visit: Visit;
  readonly step: Step;
  /** The splat before the step, whether it was on a single instance, and whether it reaches further steps. */
  readonly splat?: { readonly step: Step; readonly wrapsOne: boolean; readonly goesOn: boolean } | undefined;
  /** 0.11 let `.0` stand on a block with no count, and `.attribute` on one with a count of one. */
  readonly legacyIndex?: { readonly extra: Step } | "missing" | undefined;
}

type Shape = "instance" | "tuple" | "map";

interface Place {
  readonly module: Module;
  readonly file: Document;
  readonly attribute: Attribute;
  readonly blocks: readonly Block[];
}

/** Undefined if an instance escapes whole, into an output, a local or a function that looks at all of it. */
export function readsOf(module: Module, reference: Reference): Read[] | undefined {
  if (isDependency(reference)) return [];
  const argument = (name: string) => argumentOf(module.definitions.get(reference.address), name);
  const repetition = repetitionOf({ count: argument("count"), for_each: argument("for_each") });
  const shape = ({ single: "instance", count: "tuple", for_each: "map" } as const)[repetition];
  const reads = followSteps({ ...reference, module }, reference.visit, reference.rest, shape);
  return reads ?? (namesObjects(reference) ? [] : undefined);
}

/** There a reference stands for an object, and not for its value. */
function namesObjects({ attribute: { name }, blocks }: Reference): boolean {
  const parent = blocks.at(-1)?.type;
  return (
    parent === "plan_options" ||
    (name === "replace_triggered_by" && parent === "lifecycle") ||
    (name === "expect_failures" && parent === "run")
  );
}

export interface Use extends Omit<Place, "module"> {
  readonly node: Expression;
  /** As `readsOf` gives them. */
  readonly reads: readonly Read[] | undefined;
}

/** Every reference to the block, and each `self` inside it. */
export function usesOf(project: Project, { module, definition }: Member): Use[] {
  const uses: Use[] = liveReferences(project, module, definition.address).map((reference) => ({
    ...reference,
    reads: readsOf(module, reference),
  }));
  for (const { file, block } of definition.parts) {
    const collect = (attribute: Attribute, blocks: readonly Block[]) => {
      const place = { module, file, attribute, blocks };
      for (const visit of visitsIn(attribute.value)) {
        const { node, scope } = visit;
        if (node.kind === "variable" && node.name === "self" && !binderOf("self", scope))
          uses.push({ ...place, node, reads: followValue(place, visit, "instance") });
      }
    };
    walkAttributes(block.body, collect, [block]);
  }
  return uses;
}

export function stepsAfter({ visit: { node }, step }: Read): readonly Step[] {
  return node.kind === "traversal" ? node.steps.slice(node.steps.indexOf(step) + 1) : [];
}

/** The entries of the block's `ignore_changes` that start with `name`, also in the quotes of 0.11. */
export function ignoredIn({ file, block }: PlacedBlock, name: string) {
  const lists = blocksOf(block.body, "lifecycle").flatMap(({ body }) => attributeOf(body, "ignore_changes") ?? []);
  return lists
    .flatMap(({ value }) => (value.kind === "tuple" ? value.items : []))
    .flatMap((item) => {
      // Spaces take the place of the escapes round a key, which keeps the offsets.
      const text = textOf(file, item).replace(/\[\\"([\w-]+)\\"\]/, '[ "$1" ]');
      const parsed = item.kind === "template" ? parseLoneExpression(text.slice(1, -1)) : undefined;
      const node = parsed?.ok ? moveSpans(parsed.root, (offset) => item.start + 1 + offset) : item;
      return leadingNames(node)[0] === name ? [{ file, node, steps: node.kind === "traversal" ? node.steps : [] }] : [];
    });
}

function followSteps(place: Place, visit: Visit, steps: readonly Step[], shape: Shape): Read[] | undefined {
  const [step, next, after] = steps;
  if (!step) return followValue(place, visit, shape);
  const nextName = next?.kind === "attribute" ? next.name : undefined;
  if (step.kind === "splat") {
    if (!next && shape === "tuple") return followValue(place, visit, shape);
    // Only a bracket ends the reach of a splat, and only that of `.*`.
    const goesOn = after !== undefined && !(step.dotted && after.kind === "index" && !after.dotted);
    const isPlain = !goesOn || after.kind === "attribute" || (after.kind === "index" && !after.dotted);
    if (shape === "map" || !next || nextName === undefined || !isPlain) return undefined;
    return [{ name: nextName, visit, step: next, splat: { step, wrapsOne: shape === "instance", goesOn } }];
  }
  const name = stepName(step);
  if (shape === "instance") {
    if (name !== undefined) return [{ name, visit, step }];
    const isFirst = step.kind === "index" && step.key.kind === "literal" && step.key.value === 0;
    return isFirst && next && nextName !== undefined
      ? [{ name: nextName, visit, step: next, legacyIndex: { extra: step } }]
      : undefined;
  }
  if (shape === "tuple" && step.kind === "attribute") return [{ name: step.name, visit, step, legacyIndex: "missing" }];
  return followSteps(place, visit, steps.slice(1), "instance");
}

function followValue(place: Place, { node, parent }: Visit, shape: Shape): Read[] | undefined {
  if (!parent) return shape === "instance" ? undefined : followIteration(place);
  const outer = parent.node;
  if (outer.kind === "parentheses" || soleInterpolation(outer) === node) return followValue(place, parent, shape);
  if (outer.kind === "traversal" && outer.source === node) return followSteps(place, parent, outer.steps, shape);
  if (shape === "instance") return undefined;
  if (outer.kind === "call" && outer.args[0] === node && !outer.expands) {
    if (outer.name === "length" || outer.name === "keys") return [];
    if (outer.name === "values") return followValue(place, parent, "tuple");
    const picksOne = outer.name === "element" || (outer.name === "lookup" && outer.args.length === 2);
    return picksOne ? followValue(place, parent, "instance") : undefined;
  }
  const binder =
    outer.kind === "for" && outer.collection === node
      ? outer
      : outer.kind === "template"
        ? outer.parts.find((part) => part.kind === "directive" && part.keyword === "for" && part.expression === node)
        : undefined;
  if (binder?.kind !== "for" && binder?.kind !== "directive") return undefined;
  const symbol = binder.symbols.at(-1)?.name ?? "";
  return followAll(
    parent,
    symbol,
    (scope) => binderOf(symbol, scope) === binder,
    (use) => followValue(place, use, "instance"),
  );
}

/** `for_each = data.template_file.x`: the instances go on as `each.value`, or as the value of a dynamic block's iterator. */
function followIteration(place: Place): Read[] | undefined {
  const { module, attribute, blocks } = place;
  const block = blocks.at(-1);
  const isDynamic = block?.type === "dynamic";
  const isOverridden = (module.definitions.get(ownerOf(place))?.parts.length ?? 1) > 1;
  if (
    !block ||
    attribute.name !== "for_each" ||
    isOverridden ||
    (!isDynamic && (blocks.length > 1 || block.type === "locals"))
  )
    return undefined;
  const named = attributeOf(block.body, "iterator")?.value;
  const iterator = isDynamic ? ((named && leadingNames(named)[0]) ?? block.labels[0]?.value ?? "") : "each";

  const results: (Read[] | undefined)[] = [];
  const visitAttribute = (inner: Attribute, innerBlocks: readonly Block[]) => {
    if (inner === attribute || inner.name === "iterator") return;
    const isShadowed = innerBlocks
      .slice(blocks.length)
      .some(({ type, labels }) => type === "dynamic" && labels[0]?.value === iterator);
    const follow = ({ node, parent }: Visit) => {
      const steps = parent?.node.kind === "traversal" && parent.node.source === node ? parent.node.steps : [];
      if (!parent || isShadowed || steps.length === 0) return undefined;
      return stepName(steps[0]) === "value"
        ? followSteps({ ...place, attribute: inner, blocks: innerBlocks }, parent, steps.slice(1), "instance")
        : [];
    };
    results.push(
      followAll(
        { node: inner.value, parent: undefined, scope: undefined },
        iterator,
        (scope) => !binderOf(iterator, scope),
        follow,
      ),
    );
  };
  walkAttributes(block.body, visitAttribute, blocks);
  return flattened(results);
}

function followAll(
  root: Visit,
  name: string,
  isOurs: (scope: Scope | undefined) => boolean,
  follow: (use: Visit) => Read[] | undefined,
): Read[] | undefined {
  const uses: Visit[] = [];
  const collect = (visit: Visit) => {
    if (visit.node.kind === "variable" && visit.node.name === name && isOurs(visit.scope)) uses.push(visit);
  };
  walk(root.node, collect, root.parent, root.scope);
  return flattened(uses.map(follow));
}

function flattened(results: readonly (Read[] | undefined)[]): Read[] | undefined {
  return results.includes(undefined) ? undefined : results.flatMap((reads) => reads ?? []);
}
