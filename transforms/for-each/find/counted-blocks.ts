// The blocks that have one instance for each entry of a list, or none.
import { lazy } from "../../../lib/core/lazy.ts";
import { memoize } from "../../../lib/core/memo.ts";
import type { Attribute, Expression } from "../../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import { unwrap } from "../../../lib/hcl/syntax/query.ts";
import { type Argument, argumentOf, type Definition, type Module, sets } from "../../../lib/terraform/module.ts";
import { type Reference, referentOf } from "../../../lib/terraform/references.ts";
import { argumentsTo, localAt, numberAt } from "../../../lib/terraform/shapes.ts";

export interface Written {
  readonly file: Document;
  readonly node: Expression;
}

/** A condition without which a block has no instances. */
export interface Guard extends Written {
  readonly isNegated: boolean;
}

interface Shape {
  readonly list: Written;
  /** Outermost first. */
  readonly guards: readonly Guard[];
  /** The locals that the count goes through. */
  readonly locals: readonly Argument[];
}

export interface CountedBlock extends Shape {
  readonly definition: Definition;
  readonly address: string;
  readonly file: Document;
  readonly count: Attribute;
  /** The block whose instances it counts. It then has that block's list, and its guards after its own. */
  readonly leader?: CountedBlock;
}

/** A count that goes through more locals than this is left alone. */
const MAX_LOCALS = 8;

/** Functions that list a collection, and so keep its length. */
export const LISTING = /^(?:keys|values|tolist|sort)$/;

export const countedBlocksIn = memoize((module: Module): CountedBlock[] => {
  const definitions = [...module.definitions.values(), ...actionsIn(module)].filter((one) => sets(one, "count"));
  const blocks = new Map(definitions.map((one) => [one.address, lazy(() => describe(one), undefined)]));
  function describe(definition: Definition): CountedBlock | undefined {
    const count = argumentOf(definition, "count");
    const shape = count && shapeOf(module, { file: count.file, node: count.attribute.value }, 0);
    if (!shape) return undefined;
    const own = { ...shape, definition, address: definition.address, file: count.file, count: count.attribute };
    const measured = referentOf(shape.list.node);
    const counted = measured && isEveryInstance(measured.rest) ? module.definitions.get(measured.address) : undefined;
    if (!counted || !argumentOf(counted, "count")) return own;
    const leader = blocks.get(counted.address)?.();
    return leader && { ...own, leader, list: leader.list, guards: [...shape.guards, ...leader.guards] };
  }
  return [...blocks.values()].flatMap((block) => block() ?? []);
});

/** Whether the steps after a block's address give one value for each of its instances. */
export function isEveryInstance([first, ...rest]: Reference["rest"]): boolean {
  return !first || (first.kind === "splat" && rest.every(({ kind }) => kind === "attribute"));
}

/** Data sources, ephemeral resources and actions need no moves. */
export function isInState({ address }: CountedBlock): boolean {
  return !/^(?:data|ephemeral|action)\./.test(address);
}

function actionsIn(module: Module): Definition[] {
  return module.blocksOfType("action").map((placed) => ({
    address: ["action", ...placed.block.labels.map(({ value }) => value)].join("."),
    parts: [placed],
  }));
}

/** Undefined unless the expression is the length of a list, or else zero. */
function shapeOf(module: Module, { file, node: written }: Written, depth: number): Shape | undefined {
  const node = unwrap(written);
  const [measured] = argumentsTo("length", node) ?? [];
  if (measured) return measuredShape({ file, node: measured });
  const local = depth < MAX_LOCALS ? localAt(module, node) : undefined;
  if (local) {
    const inner = shapeOf(module, { file: local.file, node: local.attribute.value }, depth + 1);
    return inner && { ...inner, locals: [local, ...inner.locals] };
  }
  return switched(
    { file, node },
    (branch) => numberAt(branch) === 0,
    (branch) => shapeOf(module, branch, depth),
  );
}

function measuredShape({ file, node: written }: Written): Shape {
  const node = unwrap(written);
  const [listed] = node.kind === "call" && LISTING.test(node.name) ? (argumentsTo(node.name, node) ?? []) : [];
  if (listed) return measuredShape({ file, node: listed });
  const isEmpty = (branch: Expression) => branch.kind === "tuple" && branch.items.length === 0;
  return switched({ file, node }, isEmpty, measuredShape) ?? { list: { file, node }, guards: [], locals: [] };
}

/** A conditional of which one result is nothing. */
function switched(
  { file, node }: Written,
  isNothing: (branch: Expression) => boolean,
  shapeOfOther: (branch: Written) => Shape | undefined,
): Shape | undefined {
  if (node.kind !== "conditional") return undefined;
  const isNegated = isNothing(node.whenTrue);
  if (!isNegated && !isNothing(node.whenFalse)) return undefined;
  const inner = shapeOfOther({ file, node: isNegated ? node.whenFalse : node.whenTrue });
  return inner && { ...inner, guards: [{ file, node: node.condition, isNegated }, ...inner.guards] };
}
