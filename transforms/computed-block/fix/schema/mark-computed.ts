// The edits to a block's literal that every kind of attribute needs.
import { isMultiline, startsLine } from "../../../../lib/go/edit/layout.ts";
import { bodyOf } from "../../../../lib/go/syntax/query.ts";
import type { GoNode } from "../../../../lib/go/syntax/node.ts";
import { nameOf, type Block } from "../../find/blocks.ts";
import type { BlockFix } from "../block-fix.ts";
import { rewriteOptions, type StateModifier } from "./validators-and-modifiers.ts";

export interface Target {
  readonly state: StateModifier;
  readonly sensitive?: boolean;
}

const KEPT_FIELDS = /^(Description|MarkdownDescription|DeprecationMessage)$/;

export function markComputed(fix: BlockFix, block: Block, target: Target): void {
  const { term, body } = block;
  const change = [...term.changes, ...body.term.changes].find(
    ({ path: [field] }) => typeof field !== "string" || !KEPT_FIELDS.test(field),
  );
  if (change) fix.refuseAt("schema-not-followed", `"${nameOf(block)}" is altered after it is made.`, change.statement);
  const braces = bodyOf(term.node);
  if (!braces || !fix.isFirst("computed", braces)) return;
  for (const flag of target.sensitive ? ["Computed", "Sensitive"] : ["Computed"])
    fix.editor.prepend(braces, `${`${flag}: `.padEnd(valueColumn(braces))}true`);
  rewriteOptions(fix, term, fix.kindOf(block), target.state);
}

/** Where gofmt would start a value on the line above the first field, or 0. With that, it seldom has more to do. */
function valueColumn({ children: [first] }: GoNode): number {
  if (!first || !startsLine(first, first.start) || isMultiline(first)) return 0;
  const [lead = "", name = ""] = /^(\w+): +/.exec(first.text) ?? [];
  // The fix may drop or spread any other field.
  return KEPT_FIELDS.test(name) ? lead.length : 0;
}
