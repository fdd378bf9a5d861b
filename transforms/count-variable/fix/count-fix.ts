// A fix in the making, and how the fixes of one round share what they remove.
import type { Block } from "../../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import { startsLine } from "../../../lib/hcl/edit/layout.ts";
import { blocksOf } from "../../../lib/hcl/syntax/query.ts";
import { type Removable, removeItems } from "../../../lib/hcl/edit/removal.ts";
import { entry, groupBy } from "../../../lib/core/memo.ts";
import {
  lastWhile,
  type Edit,
  encloses,
  lineStart,
  nextLineStart,
  replace,
  type SourceFile,
  type Span,
  spliced,
} from "../../../lib/core/source.ts";

export interface Removal {
  readonly file: Document;
  readonly item: Removable;
  /** Whether the comment right above goes too. */
  readonly takesComment?: boolean;
  /** The block round the item, if that goes with its last item. */
  readonly parent?: Block;
}

export interface Change {
  readonly edits: readonly Edit[];
  readonly removals: readonly Removal[];
  /** Edits that give way to any other that they touch. */
  readonly extras?: readonly Edit[];
}

/** The items without which a block has no purpose. */
export function essentialsOf({ type, body }: Block): readonly Removable[] {
  return type === "check" ? blocksOf(body, "assert") : body.items;
}

/** An edit that changes nothing, but keeps a fix that removes the span out of the same round. */
export function pin(file: SourceFile, { start }: Span): Edit {
  return replace(file, { start, end: start + 1 }, file.text.charAt(start));
}

/** The extras that touch none of the edits and no earlier extra. */
export function fitting(extras: readonly Edit[], edits: readonly Edit[]): Edit[] {
  const taken = groupBy(extras.length > 0 ? edits : [], ({ file }) => file);
  return extras.filter((extra) => {
    const others = entry(taken, extra.file, () => []);
    const fits = !others.some(({ start, end }) => start < extra.end && extra.start < end);
    if (fits) others.push(extra);
    return fits;
  });
}

/** The text of a span with the edits that lie inside it made. */
export function editedText(file: SourceFile, span: Span, edits: readonly Edit[]): string {
  const inside = edits.filter((edit) => edit.file === file.path && encloses(span, edit));
  return spliced(file, span, inside);
}

/**
 * The edits of each change. Neighbours that different changes remove share blank lines, so the lines to go are
 * worked out for all of them at once, and then divided so that each change also stands alone.
 */
export function editsOfAll(changes: readonly Change[]): Edit[][] {
  const deletions = changes.map((): Edit[] => []);
  const all = changes.flatMap(({ removals }, owner) => removals.map((removal) => ({ ...removal, owner })));
  for (const [file, removals] of groupBy(all, (removal) => removal.file)) {
    const commented = new Set(removals.filter(({ takesComment }) => takesComment).map(({ item }) => item));
    const remove = (some: readonly Removal[]) =>
      removeItems(file, [...new Set(some.map(({ item }) => item))], (_, item) => commented.has(item));
    const sorted = removals.toSorted((a, b) => a.item.start - b.item.start);
    const canShare = file.syntax === "native" && sorted.every(({ item }) => hasOwnLines(file, item));
    if (!canShare || sorted.some(({ item }, index) => item.start < (sorted[index - 1]?.item.end ?? 0))) {
      for (const [owner, own] of groupBy(sorted, (removal) => removal.owner)) {
        for (const edit of remove(own)) deletions[owner]?.push(edit);
      }
      continue;
    }
    let next = 0;
    for (const whole of remove(sorted)) {
      for (let { start } = whole, removal; start < whole.end && (removal = sorted[next++]);) {
        const isLast = (sorted[next]?.item.start ?? Infinity) >= whole.end;
        const end = isLast ? whole.end : nextFilledLine(file.text, removal.item.end);
        deletions[removal.owner]?.push({ ...whole, start, end });
        start = end;
      }
    }
  }
  const pins = changes.map((): Edit[] => []);
  // Changes that would empty a block between them take turns, so that the last one removes it.
  for (const [parent, inside] of groupBy(all, (removal) => removal.parent)) {
    const essentials = parent ? essentialsOf(parent) : [];
    const last = inside.length >= essentials.length ? essentials.at(-1) : undefined;
    if (last) for (const { file, owner } of inside) pins[owner]?.push(pin(file, last));
  }
  return changes.map(({ edits, extras = [] }, index) => {
    const needed = withoutSwallowed(edits, deletions[index] ?? []);
    return [...needed, ...fitting([...extras, ...(pins[index] ?? [])], needed)];
  });
}

function hasOwnLines({ text }: Document, { start, end }: Span): boolean {
  return startsLine(text, start) && /^\s*(?:$|#|\/\/)/.test(text.slice(end, nextLineStart(text, end)));
}

function nextFilledLine(text: string, offset: number): number {
  const filled = /\S|$/g;
  filled.lastIndex = nextLineStart(text, offset);
  return lineStart(text, filled.exec(text)?.index ?? text.length);
}

/** The deletions, and the edits that are not inside one. */
function withoutSwallowed(edits: readonly Edit[], deletions: readonly Edit[]): Edit[] {
  const byFile = groupBy(deletions, ({ file }) => file);
  const isSwallowed = (edit: Edit) => {
    const sorted = byFile.get(edit.file) ?? [];
    const before = lastWhile(sorted, ({ start }) => start < edit.end);
    return before !== undefined && edit.start < before.end;
  };
  return [...deletions, ...edits.filter((edit) => !isSwallowed(edit))];
}
