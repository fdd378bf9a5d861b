// A fix that also removes items. Neighbours share blank lines, so the fixes of one round remove theirs as a batch.
import { groupBy } from "../../../lib/core/memo.ts";
import {
  type Edit,
  encloses,
  lineStart,
  locate,
  nextLineStart,
  overlaps,
  type SourceFile,
  type Span,
  spliced,
} from "../../../lib/core/source.ts";
import { SpanIndex } from "../../../lib/core/span-index.ts";
import type { Finding, Fix } from "../../../lib/core/transform.ts";
import { startsLine } from "../../../lib/hcl/edit/layout.ts";
import { erase, removeItems } from "../../../lib/hcl/edit/removal.ts";
import type { Block, BodyItem } from "../../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import { blocksOf } from "../../../lib/hcl/syntax/query.ts";
import type { Definition } from "../../../lib/terraform/module.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import { TerraformFix } from "../../../lib/terraform/refactor/terraform-fix.ts";
import type { Code } from "../reasons.ts";
import { closingRuler } from "./comments.ts";

interface Removal {
  readonly file: Document;
  readonly item: BodyItem;
  /** Whether the comment right above goes too. */
  readonly takesComment: boolean;
  /** The block round the item, if that goes with its last item. */
  readonly parent?: Block;
}

interface Member {
  readonly fix: Fix;
  readonly removals: readonly Removal[];
  readonly proseEdits: readonly Edit[];
}

export class CountFix extends TerraformFix<Code> {
  readonly #removals: Removal[] = [];
  readonly #proseEdits: Edit[] = [];

  constructor(project: Project, { parts: [{ file, block }] }: Definition) {
    super(project, locate(file, block));
  }

  /** The edits of this fix inside the item are dropped. */
  remove(file: Document, item: BodyItem, takesComment: boolean, parent?: Block): void {
    const ruler = takesComment ? closingRuler(file, item) : undefined;
    const isNext = ruler && lineStart(file.text, ruler.start) === nextLineStart(file.text, item.end);
    if (ruler && !isNext)
      this.editProse([
        erase(file, { start: lineStart(file.text, ruler.start), end: nextLineStart(file.text, ruler.start) }),
      ]);
    this.#removals.push({ file, item: isNext ? { ...item, end: ruler.end } : item, takesComment, parent });
    this.removes(locate(file, item));
  }

  /** Removes items of a block or, if it has no purpose without them, the block. */
  removeFrom(
    file: Document,
    block: Block,
    items: readonly BodyItem[],
    takesComment: (item: BodyItem) => boolean,
  ): void {
    if (items.length > 0 && items.length === essentialsOf(block).length) this.remove(file, block, takesComment(block));
    else for (const item of items) this.remove(file, item, takesComment(item), block);
  }

  /** Edits to comments and descriptions give way to any other edit that they overlap. */
  editProse(edits: readonly Edit[]): void {
    for (const edit of edits) this.#proseEdits.push(edit);
  }

  override finding(...words: Parameters<TerraformFix<Code>["finding"]>): Finding<Code> {
    const finding = super.finding(...words);
    if (!finding.fix) return finding;
    const member = { fix: finding.fix, removals: this.#removals, proseEdits: this.#proseEdits };
    return { ...finding, fix: { ...finding.fix, ...combine([member])[0], batch: { member, combine } } };
  }
}

function combine(members: readonly Member[]): Fix[] {
  const removals = members.flatMap((member) => member.removals.map((removal) => ({ ...removal, member })));
  const all = [...groupBy(removals, ({ file }) => file)].flatMap(([file, inFile]) => deletionsIn(file, inFile));
  const byMember = groupBy(all, ({ member }) => member);
  const byParent = groupBy(removals, ({ parent }) => parent);
  // Members that would empty a block between them read its last item, so the one that removes it comes later and alone.
  const lastItem = ({ file, parent }: Removal) => {
    const items = parent ? essentialsOf(parent) : [];
    return items.length === byParent.get(parent)?.length ? items.slice(-1).map((last) => locate(file, last)) : [];
  };
  return members.map((member) => {
    const deletions = (byMember.get(member) ?? []).map(({ edit }) => edit);
    const deleted = new SpanIndex(deletions);
    const edits = [...deletions, ...member.fix.edits.filter((edit) => isApart(edit, deleted))];
    const reads = [...(member.fix.reads ?? []), ...member.removals.flatMap(lastItem)];
    return { ...member.fix, reads, edits: [...edits, ...withoutOverlaps(member.proseEdits, edits)] };
  });
}

/** The items without which a block has no purpose. */
function essentialsOf({ type, body }: Block): readonly BodyItem[] {
  return type === "check" ? blocksOf(body, "assert") : body.items;
}

/** The lines to go are worked out for all members at once, and then divided so that each one also stands alone. */
function deletionsIn(file: Document, removals: readonly (Removal & { member: Member })[]) {
  const commented = new Set<Span>(removals.filter(({ takesComment }) => takesComment).map(({ item }) => item));
  const remove = (some: readonly Removal[]) =>
    removeItems(file, [...new Set(some.map(({ item }) => item))], (_, item) => commented.has(item));
  const sorted = removals.toSorted((a, b) => a.item.start - b.item.start);
  const canShare = sorted.every(
    ({ item }, index) => hasOwnLines(file, item) && item.start >= (sorted[index - 1]?.item.end ?? 0),
  );
  if (!canShare)
    return [...groupBy(sorted, ({ member }) => member)].flatMap(([member, own]) =>
      remove(own).map((edit) => ({ member, edit })),
    );

  const deletions: { member: Member; edit: Edit }[] = [];
  let next = 0;
  for (const whole of remove(sorted)) {
    for (let { start } = whole, removal; start < whole.end && (removal = sorted[next++]);) {
      const isLast = (sorted[next]?.item.start ?? Infinity) >= whole.end;
      const end = isLast ? whole.end : nextFilledLine(file.text, removal.item.end);
      deletions.push({ member: removal.member, edit: { ...whole, start, end } });
      start = end;
    }
  }
  return deletions;
}

function hasOwnLines({ text, syntax }: Document, { start, end }: Span): boolean {
  return (
    syntax === "native" && startsLine(text, start) && /^\s*(?:$|#|\/\/)/.test(text.slice(end, nextLineStart(text, end)))
  );
}

function nextFilledLine(text: string, offset: number): number {
  const filled = /\S|$/g;
  filled.lastIndex = nextLineStart(text, offset);
  return lineStart(text, filled.exec(text)?.index ?? text.length);
}

function isApart(edit: Edit, others: SpanIndex<Edit>): boolean {
  return !others.near(edit).some((other) => overlaps(edit, other));
}

/** The `optional` edits that overlap none of the `needed` ones, and no earlier one of their own. */
export function withoutOverlaps(optional: readonly Edit[], needed: readonly Edit[]): Edit[] {
  const taken = new SpanIndex(needed);
  return optional.filter((edit) => {
    const fits = isApart(edit, taken);
    if (fits) taken.add(edit);
    return fits;
  });
}

/** The text of a span with the edits that lie inside it made. */
export function editedText(file: SourceFile, span: Span, edits: readonly Edit[]): string {
  const inside = edits.filter((edit) => edit.file === file.path && encloses(span, edit));
  return spliced(file, span, inside);
}
