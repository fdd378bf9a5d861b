// `["${var.list}"]`: a flat list to 0.11, and a list of lists since.
import type { Attribute, Block, Expression, Tuple } from "../../lib/hcl/syntax/ast.ts";
import { commentsIn, type Document } from "../../lib/hcl/syntax/document.ts";
import { isMultiline } from "../../lib/hcl/edit/layout.ts";
import { soleInterpolation, stepName } from "../../lib/hcl/syntax/query.ts";
import { type Edit, insert, replace } from "../../lib/core/source.ts";
import { referentOf } from "../../lib/terraform/references.ts";
import { type Shape, Shapes } from "./shapes.ts";
import { type Site, type Surroundings, suspected, type Verdict } from "./site.ts";

/** All that tells of an attribute in a provider's schema, or of an output outside the tree. */
const PLURAL = /(?:[^su]s|_list)$/;
const NOT_PLURAL = /(?:dns|alias|tls|https|_as)$/;

export function wrappedListSites(file: Document, { name, value }: Attribute, blocks: readonly Block[]): Site[] {
  if (name === "depends_on" || name === "ignore_changes" || blocks[0]?.type === "variable") return [];
  return tuplesIn(value).flatMap((tuple) => {
    const values = tuple.items.flatMap((item) => soleInterpolation(item) ?? []);
    return values.length === 0 ? [] : suspected(tuple, (around) => verdictOn(file, tuple, values, around));
  });
}

function tuplesIn(node: Expression): Tuple[] {
  if (node.kind === "object") return node.items.flatMap(({ value }) => tuplesIn(value));
  return node.kind === "tuple" ? [node, ...node.items.flatMap(tuplesIn)] : [];
}

function verdictOn(file: Document, tuple: Tuple, values: Expression[], around: Surroundings): Verdict | undefined {
  const { modules, era } = around;
  if (era === "modern") return undefined;
  const shapesOf = (node: Expression) => modules.map((module) => new Shapes(around, module).of(node));
  const isList = (node: Expression) => shapesOf(node).every(({ kind }) => kind === "list");
  if (!values.some(isList)) {
    const isUnclear = (node: Expression) => soundsPlural(node) && shapesOf(node).some(({ kind }) => kind === "unknown");
    if (era !== "0.11" || !values.some(isUnclear)) return undefined;
    const message = "If a value in these brackets is a list, 0.11 flattened it and later versions do not.";
    return { code: "maybe-wrapped-list", message, edits: flattenEdits(file, tuple), unsafe: true };
  }

  const message = "These brackets hold a list, which 0.11 flattened and later versions do not.";
  const unwrapped = unwrapEdits(file, tuple);
  // `flatten` goes all the way down, and 0.11 went one level.
  const isDeep = tuple.items.some((item) => item.kind === "tuple" || shapesOf(item).some(holdsLists));
  const edits = unwrapped ?? (isDeep ? undefined : flattenEdits(file, tuple));
  if (edits && era === "0.11") return { code: "wrapped-list", message, edits };
  return { code: "maybe-wrapped-list", message, edits, unsafe: true };
}

function holdsLists({ kind, members }: Shape): boolean {
  return kind === "list" && members.some((member) => member.kind === "list");
}

function soundsPlural(node: Expression): boolean {
  const { address = "", rest = [] } = referentOf(node) ?? {};
  // In 0.11 a variable with neither a type nor a default was a string.
  if (address.startsWith("var.")) return false;
  const name = rest.length === 0 ? address : (stepName(rest.at(-1)) ?? "");
  return PLURAL.test(name) && !NOT_PLURAL.test(name);
}

/** Without `"${}"` too, which `terraform fmt` would remove from a whole argument. */
function unwrapEdits(file: Document, tuple: Tuple): Edit[] | undefined {
  const [only, second] = tuple.items;
  const inner = only && !second ? soleInterpolation(only) : undefined;
  if (!inner) return undefined;
  const [before, after] = [
    { start: tuple.start, end: inner.start },
    { start: inner.end, end: tuple.end },
  ];
  if (commentsIn(file, before).length + commentsIn(file, after).length > 0) return undefined;
  const needsParentheses = inner.kind !== "call" && isMultiline(file.text, inner);
  return [replace(file, before, needsParentheses ? "(" : ""), replace(file, after, needsParentheses ? ")" : "")];
}

function flattenEdits(file: Document, { start, end }: Tuple): Edit[] {
  return [insert(file, start, "flatten("), replace(file, { start: end - 1, end }, "])")];
}
