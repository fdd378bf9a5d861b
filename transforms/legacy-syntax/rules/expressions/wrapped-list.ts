// `["${var.list}"]`: a flat list to 0.11, and a list of lists since.
import { type Edit, insert, replace } from "../../../../lib/core/source.ts";
import { isMultiline } from "../../../../lib/hcl/edit/layout.ts";
import type { Expression, Tuple } from "../../../../lib/hcl/syntax/ast.ts";
import { commentsIn, type Document } from "../../../../lib/hcl/syntax/document.ts";
import { soleInterpolation, stepName } from "../../../../lib/hcl/syntax/query.ts";
import { referentOf } from "../../../../lib/terraform/references.ts";
import type { FileIndex } from "../../find/file-index.ts";
import { schemaPlaceOf } from "../../find/items.ts";
import { type Context, mayBeOld, suspected } from "../../find/rule.ts";
import { wasEvaluated } from "../../find/values.ts";
import type { SyntaxFix } from "../../fix/syntax-fix.ts";
import { type Shape, Shapes } from "../../prove/shapes.ts";

/** All that tells of an attribute in a provider's schema, or of an output outside the tree. */
const PLURAL = /(?:[^su]s|_list)$/;
const NOT_PLURAL = /(?:dns|alias|tls|https|_as)$/;

export function* wrappedList({ file, collections }: FileIndex) {
  for (const { node, blocks } of collections) {
    for (const tuple of wasEvaluated(node, blocks) ? tuplesIn(node.value) : []) {
      const values = tuple.items.flatMap((item) => soleInterpolation(item) ?? []);
      if (values.length === 0) continue;
      const place = tuple === node.value ? schemaPlaceOf(node, blocks) : undefined;
      yield suspected(tuple, (fix, context) => {
        const kind = place && context.schemas.kindOf(...place);
        flatten(fix, context, file, tuple, values, kind === "list" || kind === "set");
      });
    }
  }
}

function tuplesIn(node: Expression): Tuple[] {
  if (node.kind === "object") return node.items.flatMap(({ value }) => tuplesIn(value));
  return node.kind === "tuple" ? [node, ...node.items.flatMap(tuplesIn)] : [];
}

/** `isFlat` says that the schema allows no list inside, so that there is one meaning in any era. */
function flatten(
  fix: SyntaxFix,
  context: Context,
  file: Document,
  tuple: Tuple,
  values: Expression[],
  isFlat: boolean,
): void {
  const { modules, era } = context;
  if (era === "modern" && !isFlat) return;
  const shapesOf = (node: Expression) => modules.map((module) => new Shapes(context, module).of(node));
  const isList = (node: Expression) => shapesOf(node).every(({ kind }) => kind === "list");
  if (!values.some(isList)) {
    const isUnclear = (node: Expression) => soundsPlural(node) && shapesOf(node).some(({ kind }) => kind === "unknown");
    if (!mayBeOld(era) || !values.some(isUnclear)) return;
    const message = "If a value in these brackets is a list, 0.11 flattened it and later versions do not.";
    if (isFlat) return fix.rewrite("wrapped-list", message, flattenEdits(file, tuple));
    return fix.suggest("maybe-wrapped-list", message, flattenEdits(file, tuple));
  }

  const message = "These brackets hold a list, which 0.11 flattened and later versions do not.";
  const unwrapped = unwrapEdits(file, tuple);
  // `flatten` goes all the way down, and 0.11 went one level.
  const isDeep = tuple.items.some((item) => item.kind === "tuple" || shapesOf(item).some(holdsLists));
  const edits = unwrapped ?? (isDeep ? undefined : flattenEdits(file, tuple));
  fix.isRejected = isFlat;
  if (!edits) fix.refuse("maybe-wrapped-list", message);
  else if (era === "0.11" || isFlat) fix.rewrite("wrapped-list", message, edits);
  else fix.suggest("maybe-wrapped-list", message, edits);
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
