// A verification for a person at a terminal.
import { forTerminal, singleLine } from "../../report/escape.ts";
import { type Palette, paletteOf } from "../../report/terminal/palette.ts";
import { plural } from "../../core/wording.ts";
import type { AttributeDifference, Difference } from "./compare.ts";
import type { Failure, Verification } from "./result.ts";
import { MASK } from "./secrets.ts";
import type { Shown } from "./values.ts";

/** Of the lists that are only background. Differences are all shown. */
const MAX_LISTED = 20;
const CONTEXT_LENGTH = 40;
const MAX_VALUE_LENGTH = 200;

const FAILED_TO = {
  original: "The original could not be planned",
  migrated: "The migrated code could not be planned",
  state: "The state could not be read",
  setup: "The verification could not start",
};
const HIDDEN = { sensitive: MASK, unknown: "(known after apply)" };
const UNCOMPARED = {
  unknown: "unknown until apply",
  unstable: "differs between two plans of the original too",
  omitted: "left out of the plan, as by -target",
};

/** What a report says that depends on what was compared. */
export interface Wording {
  readonly failedTo: Readonly<Record<Failure["side"], string>>;
  readonly uncompared: typeof UNCOMPARED;
  readonly summary: string;
  /** What follows the address of a difference. */
  heading(difference: Difference): string;
  /** Further lists, by title. */
  readonly lists?: Readonly<Record<string, readonly string[]>>;
}

export function wordingOfPlans(verification: Verification): Wording {
  return { failedTo: FAILED_TO, uncompared: UNCOMPARED, summary: summaryOf(verification), heading: actionsOf };
}

export function renderVerification(
  verification: Verification,
  color: boolean,
  wording = wordingOfPlans(verification),
): string {
  const paint = paletteOf(color);
  const { errors, differences, moves, forgotten, drift, uncompared, sites, notes } = verification;
  const list = <Item>(title: string, items: readonly Item[], say: (item: Item) => string) => {
    const more = items.length - MAX_LISTED;
    const shown = items.slice(0, MAX_LISTED).map(say);
    if (more > 0) shown.push(`and ${more} more (--format json lists all)`);
    return items.length === 0 ? [] : [paint.bold(`${title}:`), ...shown.map(singleLine).map(indent)];
  };
  const sections = [
    ...errors.map((failure) => renderFailure(wording.failedTo[failure.side], failure, paint)),
    ...differences.map((difference) => renderDifference(wording.heading(difference), difference, paint)),
    ...Object.entries(wording.lists ?? {}).map(([title, lines]) => list(title, lines, String)),
    list("Moved, which is harmless", moves, ({ from, to }) => `${from} -> ${to}`),
    list("Forgotten, which is harmless", forgotten, String),
    list("Planned by the original too", drift, ({ address, action }) => `${address}: ${action}`),
    list("Not compared", uncompared, ({ address, path, reason }) => {
      return `${[address, path].filter(Boolean).join(" ")}: ${wording.uncompared[reason]}`;
    }),
    list("Sites not compared", sites.uncompared, ({ file, line, address, cause }) => {
      return `${file}:${line}: ${address}: ${cause}`;
    }),
    notes.map((note) => `note: ${singleLine(note)}`),
    [paint.bold((verification.verdict === "same" ? paint.green : paint.red)(wording.summary))],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join("\n")}\n`)
    .join("\n");
}

export function summaryOf(verification: Verification, verdict = verdictInWords(verification)): string {
  const { changed, compared } = verification.sites;
  const count = changed > 0 ? ` Compared ${compared} of ${plural(changed, "changed site")}.` : "";
  return verdict + count;
}

function verdictInWords({ verdict, basis, differences, uncompared }: Verification): string {
  if (verdict === "failed") {
    const cause =
      basis === "original-only" ? "the original plans, but the migrated code does not" : "Terraform could not plan";
    return `Not verified: ${cause}.`;
  }
  if (verdict === "inconclusive") {
    const cause =
      basis === "unchanged"
        ? "both sides are one and the same, so no migration was verified"
        : "not all that changed could be compared";
    return `Inconclusive: ${cause}.`;
  }
  const count = differences.length;
  if (basis === "migrated-only") {
    const outcome = count > 0 ? `it has ${plural(count, "change")}` : "it changes nothing that exists";
    return `${count > 0 ? "Different" : "Same"}, going by the migrated plan alone: ${outcome}.`;
  }
  if (count > 0) return `Different: the plans disagree on ${plural(count, "address", "addresses")}.`;
  const limit = uncompared.length > 0 ? `, but ${plural(uncompared.length, "value")} could not be compared` : "";
  return `Same: the migration adds no change to the plan${limit}.`;
}

function renderFailure(lead: string, { command, message }: Failure, paint: Palette): string[] {
  return [paint.bold(`${lead}. \`${command}\` said:`), ...forTerminal(message).split("\n").map(indent)];
}

function actionsOf({ before, after }: Difference): string {
  if (before === "read" && after === "read") return "another value";
  return before === after ? `${before} in both plans` : `${before ?? "absent"} before, ${after ?? "absent"} after`;
}

function renderDifference(
  heading: string,
  { address, before, after, attributes }: Difference,
  paint: Palette,
): string[] {
  const details = attributes.flatMap((attribute) => renderAttribute(attribute, paint));
  if (details.length === 0 && before === "no change" && /^(?:update|replace)/.test(after ?? ""))
    details.push("No value differs: look for a change of type, such as a tuple to a list, or of sensitivity.");
  return [`${paint.bold(singleLine(address))}: ${singleLine(heading)}`, ...details.map(indent)];
}

function renderAttribute({ path, kind, before, after }: AttributeDifference, paint: Palette): string[] {
  const name = path === "" ? (kind === "type" ? "type" : "value") : path;
  if (kind === "now-sensitive") return [`${name}: becomes sensitive; nonsensitive() would keep it as it was`];
  if (kind === "no-longer-sensitive") return [`${name}: is no longer sensitive`];
  const [old, now] = [before, after].map((shown) => ("value" in shown ? shown.value : undefined));
  const { place, texts } =
    typeof old === "string" && typeof now === "string"
      ? excerpts(old, now)
      : { place: "", texts: [before, after].map(renderShown) };
  return [`${name}${place}:`, indent(paint.red(`- ${texts[0]}`)), indent(paint.green(`+ ${texts[1]}`))];
}

function renderShown(shown: Shown): string {
  if ("hidden" in shown) return HIDDEN[shown.hidden];
  const text = literal(shown.value);
  return text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH)}...` : text;
}

/** Both texts round the place where they part. */
function excerpts(before: string, after: string): { place: string; texts: string[] } {
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  const start = Math.max(0, same - CONTEXT_LENGTH);
  const end = same + 2 * CONTEXT_LENGTH;
  const line = before.slice(0, same).split("\n").length;
  const cut = (text: string) =>
    `${start > 0 ? "..." : ""}${literal(text.slice(start, end))}${end < text.length ? "..." : ""}`;
  return { place: line > 1 ? `, from line ${line}` : "", texts: [cut(before), cut(after)] };
}

/** The byte that differs may be one that does not print, such as a byte order mark. */
function literal(value: unknown): string {
  return JSON.stringify(value).replace(
    /(?! )[\p{Cc}\p{Cf}\p{Z}]/gu,
    (character) => `\\u${character.codePointAt(0)?.toString(16).padStart(4, "0")}`,
  );
}

function indent(line: string): string {
  return line === "" ? "" : `  ${line}`;
}
