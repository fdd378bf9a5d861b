// The edits to a block's literal that every kind of attribute needs.
import { bodyOf } from "../../lib/go/nodes.ts";
import { nameOf, type Block } from "./blocks.ts";
import type { Conversion } from "./conversion.ts";
import { rewriteOptions, type StateModifier } from "./options.ts";

export interface Target {
  readonly state: StateModifier;
  readonly sensitive?: boolean;
}

const KEPT_FIELDS = /^(Description|MarkdownDescription|DeprecationMessage)$/;

export function markComputed(conversion: Conversion, block: Block, target: Target): void {
  const { term, body } = block;
  const change = [...term.changes, ...body.term.changes].find(
    ({ path: [field] }) => typeof field !== "string" || !KEPT_FIELDS.test(field),
  );
  if (change)
    conversion.refuse("schema-not-followed", `"${nameOf(block)}" is altered after it is made.`, change.statement);
  const braces = bodyOf(term.node);
  if (!braces || !conversion.isFirst("computed", braces)) return;
  conversion.draft.prepend(braces, "Computed: true");
  if (target.sensitive) conversion.draft.prepend(braces, "Sensitive: true");
  rewriteOptions(conversion, term, conversion.kindOf(block), target.state);
}
