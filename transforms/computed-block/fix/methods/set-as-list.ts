// --set-as-list: set blocks become list attributes, and the model changes with the schema.
import type { GoModule } from "../../../../lib/go/module.ts";
import { callOf, elementNamed, pointee, topLevelOf } from "../../../../lib/go/syntax/query.ts";
import type { GoNode } from "../../../../lib/go/syntax/node.ts";
import { bareType, elementType, structOf, typeOf } from "../../../../lib/go/types.ts";
import { groupBy } from "../../../../lib/core/memo.ts";
import { isWrittenOut, nameOf, subtree, type Block } from "../../find/blocks.ts";
import { BlockFix } from "../block-fix.ts";
import { pathTo } from "./null-lists.ts";
import { isNative } from "./empty-before-save.ts";
import { SetRewriter } from "./set-rewriter.ts";
import { tracesOf } from "../../trace/run-methods.ts";
import type { Trace } from "../../trace/trace.ts";
import { ELEMENTS, fieldByKey } from "../../trace/values.ts";

const METHODS = ["Create", "Read", "Update", "Delete", "Open", "ModifyPlan", "ImportState"];

/** An outermost set becomes a list or the fix is refused. A set within it stays one if its code cannot change. */
export function changeSetsToLists(fix: BlockFix, sites: readonly Block[]): void {
  const sets = sites.flatMap(subtree).filter(({ kind }) => kind === "Set");
  const canChange = (block: Block) => {
    const trial = new BlockFix(fix.module, [block], fix.style);
    changeSetToList(trial, block);
    return !trial.refusal && (fix.style === "nested" || hasOwnType(block, sites));
  };
  for (const sharers of groupBy(sets, ({ term }) => term.node).values()) {
    const changes = sharers.some((block) => sites.includes(block)) || sharers.every(canChange);
    for (const block of sharers) {
      if (changes) changeSetToList(fix, block);
      else fix.note(`"${nameOf(block)}" stays a set: its value is made in code that cannot be rewritten.`);
    }
  }
}

/** Whether a typed attribute spells out the type of an inner block, and does not ask a helper for it. */
function hasOwnType(block: Block, sites: readonly Block[]): boolean {
  const { parent, term } = block;
  return (
    sites.includes(block) ||
    (!!parent && parent.term.node.contains(term.node) && isWrittenOut(parent) && hasOwnType(parent, sites))
  );
}

function changeSetToList(fix: BlockFix, block: Block): void {
  const { module } = fix;
  const refuse = (at?: GoNode) =>
    fix.refuseAt(
      "set-stays-set",
      `The value of "${nameOf(block)}" is made or used as a set in code that cannot be rewritten.`,
      at,
    );
  const traces = tracesOf(module, block.schema.owner, ...METHODS).filter((trace) => trace !== undefined);
  const roots = traces.flatMap(({ saves }) => [...saves.keys()]).map((save) => typeOf(module, callOf(save)?.args[1]));
  const models = roots.map((root) => modelAt(module, root, pathTo(block).slice(0, -1)));
  const fields = models.map((model) => fieldByKey(module, model, block.entry.key ?? ""));
  if (fields.length === 0 || fields.includes(undefined)) return refuse();

  const rewriter = new SetRewriter(fix, refuse);
  const customType = elementNamed(block.term.node, "CustomType")?.value;
  if (customType && !rewriter.rename(callOf(customType)?.callee ?? customType.field("type") ?? customType))
    refuse(customType);
  const typed = [...new Set(fields)].flatMap((field) => (field && !isNative(module, field.type) ? field : []));
  for (const field of typed) rewriter.field(field);

  const foreign = typed.length > 0 && foreignUse(module, [...roots, ...models], traces);
  const obstacle = foreign || setByPath(module, block, traces);
  if (obstacle) refuse(obstacle);
  fix.lists.add(block.term.node);
  fix.note(`"${nameOf(block)}" is now a list: fill it in a stable order.`);
}

/** The struct at a path of a model, also through the `fwtypes.ListNestedObjectValueOf[T]` of terraform-provider-aws. */
function modelAt(module: GoModule, root: GoNode | undefined, path: readonly string[]): GoNode | undefined {
  return path.reduce((type, key) => {
    if (key === ELEMENTS) return elementType(module, type) ?? type;
    const found = fieldByKey(module, type, key)?.type;
    const argument =
      found?.type === "generic_type" ? found.field("type_arguments")?.children[0]?.children[0] : undefined;
    return structOf(module, argument) ? argument : found;
  }, root);
}

/** A model that another schema loads has to stay a set. */
function foreignUse(
  module: GoModule,
  models: readonly (GoNode | undefined)[],
  traces: readonly Trace[],
): GoNode | undefined {
  const isOwn = (fn: GoNode) =>
    !/\.(State|Plan|Config|Result)\.[GS]et\(/.test(fn.text) ||
    traces.some(({ entered }) => entered.has(fn)) ||
    fn.field("name")?.text === "UpgradeState";
  return [...new Set(models.flatMap((type) => (type && module.resolve(bareType(type))) ?? []))]
    .flatMap((model) => module.references(model))
    .find((use) => !isOwn(topLevelOf(use)));
}

/** A `GetAttribute` or `SetAttribute` that bypasses the model, with a value that is not known to be a Go slice. */
function setByPath(module: GoModule, block: Block, traces: readonly Trace[]): GoNode | undefined {
  const path = pathTo(block).join();
  return traces
    .flatMap(({ attributeCalls }) => [...attributeCalls])
    .find(([call, keys]) => {
      const value = callOf(call)?.args.at(-1);
      const type = typeOf(module, value);
      const isModelField = value !== undefined && pointee(value).type === "selector_expression";
      return keys.join() === path && !isModelField && !(type && isNative(module, type));
    })?.[0];
}
