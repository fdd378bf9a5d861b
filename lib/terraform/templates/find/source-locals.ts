// A template that a local holds is taken from there, and the local goes if that was all it was for.
import { groupBy } from "../../../core/memo.ts";
import { countWhile, locate, nextLineStart } from "../../../core/source.ts";
import { codeLineEnd } from "../../../hcl/edit/comments.ts";
import { withHeadings } from "../../../hcl/edit/headings.ts";
import { removeItems } from "../../../hcl/edit/removal.ts";
import type { Attribute, Block, BodyItem, Expression } from "../../../hcl/syntax/ast.ts";
import { commentsIn, type Document } from "../../../hcl/syntax/document.ts";
import { keyOf, stepName, unwrap } from "../../../hcl/syntax/query.ts";
import { isGenerated, type Local } from "../../module.ts";
import { asNative, type PlacedExpression } from "../../refactor/json.ts";
import { referencesInTests } from "../../refactor/live-references.ts";
import { referencesTo, referentOf } from "../../references.ts";
import { testsOf } from "../../tests.ts";
import type { Site } from "./site.ts";

/** Ends a cycle of locals. */
const MAX_HOPS = 20;

/** A local on the way from the `template` argument to its text. */
export interface SourceLocal extends Local {
  /** Whether nothing else reads it, so that it can go. */
  readonly isRemovable: boolean;
}

export interface Resolved extends PlacedExpression {
  readonly locals: readonly SourceLocal[];
  /** Whether nothing else reads the locals that led here. */
  readonly isUnshared: boolean;
}

/** The expression behind `local.x` or `local.x.key`, or `given` itself. */
export function resolveLocals(site: Site, given: PlacedExpression, mayRemove: boolean): Resolved {
  let resolved: Resolved = { file: given.file, node: unwrap(given.node), locals: [], isUnshared: mayRemove };
  for (let next; resolved.locals.length < MAX_HOPS && (next = localAt(site, resolved.node));) {
    const { local, file, node, isWhole } = next;
    const isRemovable: boolean = resolved.isUnshared && isWhole && isOnlyReadOnce(site, local);
    resolved = { file, node, locals: [...resolved.locals, { ...local, isRemovable }], isUnshared: isRemovable };
  }
  return resolved;
}

function localAt({ module }: Site, node: Expression) {
  const { address = "", rest = [] } = referentOf(node) ?? {};
  const [local, override] = address.startsWith("local.")
    ? (module.locals.get(address.slice("local.".length)) ?? [])
    : [];
  // What an override sets has to keep its say, and generated text is no code that can be copied.
  if (!local || override || isGenerated(local.file)) return undefined;
  const { file, node: whole } = asNative(local.file, local.attribute.value);
  let part = unwrap(whole);
  for (const step of rest) {
    const items = part.kind === "object" && part.items.every((item) => keyOf(item) !== undefined) ? part.items : [];
    const item = items.findLast((candidate) => keyOf(candidate) === stepName(step));
    if (!item) return undefined;
    part = unwrap(item.value);
  }
  return { local, file, node: part, isWhole: rest.length === 0 };
}

function isOnlyReadOnce({ project, module }: Site, { file, attribute, top }: Local): boolean {
  return (
    file.syntax === "native" &&
    referencesTo(module, `local.${attribute.name}`).length === 1 &&
    module.broken.length === 0 &&
    referencesInTests(project, module, `local.${attribute.name}`).length === 0 &&
    testsOf(project, module).broken.length === 0 &&
    project.modulesHolding(file).length === 1 &&
    !hasComment(file, top.block, attribute)
  );
}

/** In it, beside it or above it. Those on other entries do not count, since new locals bring theirs into the block. */
function hasComment(file: Document, block: Block, attribute: Attribute): boolean {
  const { items } = block.body;
  const index = countWhile(items, ({ start }) => start < attribute.start);
  const previous = items[index - 1];
  const start = previous ? Math.min(nextLineStart(file.text, previous.end), attribute.start) : block.start;
  const end = items[index + 1] ? codeLineEnd(file, attribute.end) + 1 : block.end;
  return commentsIn(file, { start, end }).length > 0;
}

/**
 * Removes the locals that can go, with any block that they leave empty. What stays is kept alive by its last reference
 * or its last item, so the fix reads that: one that removes it is made later, and then takes the rest along.
 */
export function removeSourceLocals({ fix, module, file: home }: Site, locals: readonly SourceLocal[]): void {
  for (const { file, attribute } of locals.filter(({ isRemovable }) => !isRemovable)) {
    fix.reads(locate(file, attribute.value));
    const last = referencesTo(module, `local.${attribute.name}`).at(-1);
    if (last) fix.reads(locate(last.file, last.span));
  }
  const removable = locals.filter(({ isRemovable }) => isRemovable);
  for (const [file, inFile] of groupBy(removable, (local) => local.file)) {
    const items = new Set<BodyItem>();
    for (const { attribute, top } of inFile) {
      const kept = top.block.body.items.findLast((item) => !inFile.some((local) => local.attribute === item));
      items.add(kept ? attribute : top.block);
      // Only its first character: an edit to its value does no harm.
      if (kept && kept.start > attribute.start) fix.reads(locate(file, { start: kept.start, end: kept.start + 1 }));
    }
    // In the file of the block, a heading may stand over the new local too.
    fix.edit(removeItems(file, file === home ? [...items] : withHeadings(file, [...items])));
    for (const item of items) fix.removes(locate(file, item));
  }
}
