// Has the comments of a module follow a block that gets another address.
import { groupBy, memoize } from "../../../core/memo.ts";
import { type Edit, overlaps, replace, type Span, textOf } from "../../../core/source.ts";
import { commentAbove } from "../../../hcl/edit/removal.ts";
import type { Document } from "../../../hcl/syntax/document.ts";
import { isGenerated } from "../../module.ts";
import type { Member } from "../shared-files.ts";
import type { FixWithCodes } from "../terraform-fix.ts";
import { noteMentions } from "./documents.ts";

/** An address of a resource or a data source, the instances that it picks, and an attribute. */
const ADDRESS = /(?<![\w.-])(?:data\.)?([a-z]\w*\.[\w-]+)(\.\*|\[\*\]|\[[^\]\n]*\])?(?:\.(\w+))?/g;

/** A comment on the state or on how the code once was means the old address. */
const ABOUT_THE_PAST = /\b(?:state|was|were|formerly|previous(?:ly)?|used to|replace[sd]|moved|renamed|instead of)\b/i;

const addressesInComments = memoize((file: Document) =>
  groupBy(
    file.comments.flatMap((comment) => {
      const text = textOf(file, comment);
      return text.includes("_") && !ABOUT_THE_PAST.test(text) ? matchesIn(file, comment, ADDRESS) : [];
    }),
    ({ match }) => match[1],
  ),
);

function matchesIn(file: Document, span: Span, pattern: RegExp) {
  return Array.from(textOf(file, span).matchAll(pattern), (match) => {
    const start = span.start + match.index;
    return { start, end: start + match[0].length, match };
  });
}

/** Any other may have a new name too. */
const KEPT_ATTRIBUTES = new Set([undefined, "id", "rendered"]);

/** What takes the place of a block. */
export interface Successor {
  readonly address: string;
  /** The attribute whose value the address now is. Without one it is a block of another type. */
  readonly attribute?: string;
  /** What the comment above the block may call it, as a global pattern, and the word for it now. A last `s` is kept. */
  readonly noun: readonly [old: RegExp, now: string];
}

/** Has to follow the fix's other edits, since a comment inside one of those is left to it. */
export function mendMentions(fix: FixWithCodes<never>, { module, definition }: Member, successor: Successor): void {
  const { project } = fix;
  if (fix.refusal) return;
  const { address, parts } = definition;
  const short = address.replace(/^data\./, "");
  const hasNamesake = module.definitions.has(short === address ? `data.${short}` : short);
  const [old, now] = successor.noun;
  const addressesIn = (file: Document) =>
    (addressesInComments(file).get(short) ?? []).flatMap((found): Edit[] => {
      const [whole, , instances = "", attribute] = found.match;
      if (!whole.startsWith(address) && (hasNamesake || short === address)) return [];
      if (successor.attribute === undefined) {
        const renamed = successor.address + whole.slice(whole.indexOf(short) + short.length);
        return KEPT_ATTRIBUTES.has(attribute) ? [replace(file, found, renamed)] : [];
      }
      if (attribute !== undefined && attribute !== successor.attribute) return [];
      return [replace(file, found, successor.address + (instances.includes("*") ? "" : instances))];
    });
  const nouns = parts.flatMap(({ file, block }) => {
    const above = file.syntax === "native" ? commentAbove(file, block.start) : undefined;
    if (!above || ABOUT_THE_PAST.test(textOf(file, above))) return [];
    return matchesIn(file, above, old).map((found) => {
      const [words] = found.match;
      const noun = /^[A-Z]/.test(words) ? now.replace(/^./, (first) => first.toUpperCase()) : now;
      return replace(file, found, words.endsWith("s") ? `${noun}s` : noun);
    });
  });
  // A comment is no reason to hold the fix back.
  const files = module.files.filter(
    (file) =>
      addressesInComments(file).has(short) &&
      !isGenerated(file) &&
      project.workspace.isTarget(file.path) &&
      project.modulesHolding(file).length === 1,
  );
  for (const edit of [...files.flatMap(addressesIn), ...nouns])
    if (!fix.edits.some((other) => other.file === edit.file && overlaps(other, edit))) fix.edit(edit);
  noteMentions(fix, module, address);
}
