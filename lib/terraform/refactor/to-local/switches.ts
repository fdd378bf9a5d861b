// A count of one or none needs no tuple, if every reader only takes the one instance out of it.
import type { Expression } from "../../../hcl/syntax/ast.ts";
import { isNull, soleInterpolation, stringValue, unwrap } from "../../../hcl/syntax/query.ts";
import type { Visit } from "../../../hcl/syntax/walk.ts";
import { kindOf } from "../../flow/kinds.ts";
import { valueOf } from "../../flow/value.ts";
import { isGenerated, type Module } from "../../module.ts";
import type { Project } from "../../project.ts";
import { ownerOf, type Reference } from "../../references.ts";
import { argumentsTo, localAt, numberAt, plainAddress, withWrappers } from "../../shapes.ts";
import type { Read } from "../attribute-reads.ts";

/** How a count says whether there is an instance: by its `condition`, by being above zero, or by being 1. */
export type Switch = { readonly condition: Expression; readonly isOnWhen: boolean } | "positive" | "always";

/** An expression that gives an attribute of the one instance. */
export interface InstanceRead {
  readonly visit: Visit;
  /** Where the read ends, if further steps follow it. */
  readonly end?: number;
  /** What it gives when there is none: a constant text, or null. Without this it fails. */
  readonly fallback?: string | null;
  /** Whether its key may be other than 0, so that it can fail when there is an instance too. */
  readonly mayMiss?: boolean;
}

/** Providers whose arguments each have one type. Others, such as that of `terraform_data`, may keep what they are given. */
const TYPED_ARGUMENTS = /^(?:data\.)?(?:aws|azurerm|google|cloudinit|template|ignition|local|null|random|tls)_/;

export function switchOf(module: Module, count: Expression): Switch | undefined {
  const node = unwrap(count);
  if (digitAt(node) === "1") return "always";
  if (node.kind === "conditional") {
    const digits = [node.whenTrue, node.whenFalse].map(digitAt).join();
    return digits === "1,0" || digits === "0,1" ? { condition: node.condition, isOnWhen: digits === "1,0" } : undefined;
  }
  const named = localAt(module, node)?.attribute.value;
  return named && unwrap(named).kind === "conditional" && switchOf(module, named) ? "positive" : undefined;
}

function digitAt(node: Expression): string | undefined {
  return numberAt(node)?.toString() ?? stringValue(unwrap(node));
}

const isZero = (key: Expression) => digitAt(key) === "0";

/** Undefined unless the reference is only there to take one attribute from the first instance. */
export function instanceReadOf(reference: Reference, read: Read): InstanceRead | undefined {
  const { visit, rest, file } = reference;
  if (read.visit !== visit || isGenerated(file)) return undefined;
  const [first, second, third] = rest;
  const isIndexed = (step: typeof first) => step?.kind === "index" && isFirstIndex(step.key);
  if (!read.splat) {
    const isFirst = read.legacyIndex === "missing" || (isIndexed(first) && second === read.step);
    if (!isFirst) return undefined;
    const mayMiss = first?.kind === "index" && !isZero(first.key);
    return rest.at(-1) === read.step ? orTried(visit, mayMiss) : { visit, end: read.step.end, mayMiss };
  }
  if (read.splat.step !== first || read.splat.goesOn) return undefined;
  if (third) {
    const isFirst = rest.length === 3 && third.kind === "index" && isFirstIndex(third.key);
    return isFirst ? orTried(visit, !isZero(third.key)) : undefined;
  }

  const list = withWrappers(visit);
  const outer = list.parent;
  if (!outer) return undefined;
  const [separator, joined, more] = argumentsTo("join", outer.node) ?? [];
  if (joined === list.node && !more && stringValue(separator) !== undefined) return { visit: outer, fallback: "" };
  if (argumentsTo("one", outer.node)?.length === 1) return { visit: outer, fallback: null };
  const element = elementOf(list, isFirstIndex);
  // `element` wraps round, and an index does not.
  if (element) return orTried(element, element.node.kind !== "call" && !elementOf(list, isZero));

  const [head, tail, further] = argumentsTo("concat", outer.node) ?? argumentsTo("coalescelist", outer.node) ?? [];
  const fallback = head === list.node && tail && !further ? constantAt(onlyItemOf(tail)) : undefined;
  const padded = fallback === undefined ? undefined : elementOf(withWrappers(outer), isZero);
  return padded && { visit: padded, fallback };
}

/** With one instance, any other key than 0 fails. These refer to nothing that the reader would have to wait for. */
function isFirstIndex(key: Expression): boolean {
  return isZero(key) || plainAddress(key) === "count.index" || unwrap(key).kind === "variable";
}

/** The `element(list, key)` or `list[key]` round a list. */
function elementOf({ node, parent }: Visit, accepts: (key: Expression) => boolean): Visit | undefined {
  const outer = parent?.node;
  const [list, key] = argumentsTo("element", outer) ?? [];
  if (list === node && key) return accepts(key) ? parent : undefined;
  const [step, next] = outer?.kind === "traversal" && outer.source === node ? outer.steps : [];
  return step?.kind === "index" && !next && accepts(step.key) ? parent : undefined;
}

function onlyItemOf(written: Expression): Expression | undefined {
  const node = unwrap(argumentsTo("tolist", written)?.[0] ?? written);
  const items = node.kind === "tuple" ? node.items : argumentsTo("list", node);
  return items?.length === 1 ? items[0] : undefined;
}

function constantAt(node: Expression | undefined): string | null | undefined {
  return node && isNull(node) ? null : stringValue(node);
}

function orTried(visit: Visit, mayMiss: boolean): InstanceRead {
  if (mayMiss) return { visit, mayMiss };
  const { node, parent } = withWrappers(visit);
  const [tried, other, more] = argumentsTo("try", parent?.node) ?? [];
  const fallback = tried === node && !more ? constantAt(other) : undefined;
  return parent && fallback !== undefined ? { visit: parent, fallback } : { visit };
}

/** Whether the reader gives what it gave when there is no such instance, once the read no longer fails or has another type. */
export function isSameWhenOff(project: Project, module: Module, reference: Reference, read: InstanceRead): boolean {
  if (typeof read.fallback === "string") return true;
  // The null of an empty tuple has no type, and that of a conditional has the type of its other branch.
  if (read.fallback === null) return isConverted(reference, read.visit);
  // A failure has no type either, and a conditional that passes over one leaves its other branch unconverted.
  let isText = false;
  for (let at = read.visit; at.parent; at = at.parent) {
    const outer = at.parent.node;
    if (outer.kind === "call" && /^(?:core::)?(?:try|can)$/.test(outer.name)) return false;
    if (outer.kind === "conditional" && outer.condition !== at.node) {
      const other = outer.whenTrue === at.node ? outer.whenFalse : outer.whenTrue;
      const isKept = isText || kindOf(project, valueOf(module, other)) === "string";
      if (!isKept && !isConverted(reference, at)) return false;
    } else if (outer.kind !== "parentheses" && !soleInterpolation(outer)) isText = outer.kind === "template";
  }
  return true;
}

/** Whether the value is an argument or a part of one, to which the provider's schema gives a type of its own. */
function isConverted(reference: Reference, visit: Visit): boolean {
  const { node, parent } = withWrappers(visit);
  if (!parent) return reference.attribute.name !== "for_each" && TYPED_ARGUMENTS.test(ownerOf(reference));
  const outer = parent.node;
  const isPart = outer.kind === "tuple" || (outer.kind === "object" && outer.items.some(({ value }) => value === node));
  return (isPart || (outer.kind === "conditional" && outer.condition !== node)) && isConverted(reference, parent);
}
