// The provider's parser reads runs of `$` and `%` before a brace in its own way, and says nothing of it.
import type { Splice } from "../../../core/source.ts";
import { parseTemplateFile } from "../../../hcl/syntax/parser.ts";
import { visitsIn } from "../../../hcl/syntax/walk.ts";

const SUSPECT_RUN = /(?<![$%])(?!\$\$\{|%%\{)[$%]{2,}\{~?/g;
const SPACE_AFTER_SIGNS = /(?<![$%])([$%]+)([ \t\r]\r?\n|\n[ \t\r]*\n?)(?=[$%]\{~)/g;

interface Reading {
  /** The signs that come out as text. */
  readonly signs: string;
  /** The sign that opens a sequence, if one does; otherwise the brace is text too. */
  readonly opener: string | undefined;
}

/** In a template's own text, signs pair up from the left, and only one that is left over opens a sequence. */
function readInText(run: string): Reading {
  if (run.length % 2 === 1) return { signs: run.slice(0, -1), opener: run.at(-1) };
  return { signs: run.at(-1) === run.at(-2) ? run.slice(0, -1) : run, opener: undefined };
}

/** In a quoted string within a sequence, a run never opens anything. */
function readInQuotes(run: string): Reading {
  const repeats = /(.)\1*$/.exec(run)?.[0].length ?? 0;
  return { signs: repeats % 2 === 0 ? run.slice(0, -1) : run, opener: undefined };
}

function spell({ signs, opener }: Reading, tilde: string): string {
  if (opener === undefined) return `${signs}${signs.at(-1)}{${tilde}`;
  return `${signs.endsWith(opener) ? `\${"${signs}"}` : signs}${opener}{${tilde}`;
}

/** Less plain, but the provider reads it the same way: a space that `~` takes away parts the signs from the brace. */
function spellForBoth({ signs, opener }: Reading, tilde: string): string {
  return opener === undefined ? `${signs} \${~"{"}${tilde}` : `${signs} ${opener}{~`;
}

/** The changes after which Terraform reads `text` as the provider did. */
export function respellings(text: string, readers: "terraform" | "both" = "terraform"): Splice[] {
  return [...signRespellings(text, readers), ...strippedSpaces(text)];
}

/** The same for version 1 of the provider, to which `$$` was `$` wherever it stood, and `%` was always text. */
export function respellingsOfVersionOne(text: string): Splice[] {
  return [...text.matchAll(/([$%]+)(\{?)/g)].flatMap(({ 0: written, 1: run = "", 2: brace, index: start }) => {
    const opener = brace && run.replaceAll("$$", "").endsWith("$") && run.endsWith("$") ? "$" : undefined;
    const signs = (opener ? run.slice(0, -1) : run).replaceAll("$$", () => "$");
    const spelled = brace ? spell({ signs, opener }, "") : signs;
    return spelled === written ? [] : [{ start, end: start + written.length, text: spelled }];
  });
}

/**
 * A `~` took all the space after a sign, even over a line break that the sign had swallowed. Terraform leaves some of
 * it, except for a single space.
 */
function strippedSpaces(text: string): Splice[] {
  return [...text.matchAll(SPACE_AFTER_SIGNS)].flatMap(({ 1: signs = "", 2: space = "", index }) => {
    const start = index + signs.length;
    const wasStripped = !space.startsWith("\n") || signs.length % 2 === 1;
    return wasStripped && space !== "\n" ? [{ start, end: start + space.length, text: " " }] : [];
  });
}

function signRespellings(text: string, readers: "terraform" | "both"): Splice[] {
  const runs = [...text.matchAll(SUSPECT_RUN)];
  if (runs.length === 0) return [];
  const quotedSpans = quotedStringsIn(text);
  return runs.flatMap(({ 0: written, index: start }) => {
    const [run = "", tilde = ""] = written.split("{");
    const isQuoted = quotedSpans.some((span) => span.start < start && start < span.end);
    const reading = isQuoted ? readInQuotes(run) : readInText(run);
    if (spell(reading, tilde) === written) return [];
    return [{ start, end: start + written.length, text: (readers === "both" ? spellForBoth : spell)(reading, tilde) }];
  });
}

/** The text inside quoted strings, found by parsing with the suspect signs blanked out. */
function quotedStringsIn(text: string): { start: number; end: number }[] {
  const blanked = text.replace(SUSPECT_RUN, (written) => {
    const { opener } = readInText(written.slice(0, written.indexOf("{")));
    return written.replace(/[$%](?!\{)/g, "_").replace(/[$%]/, opener ?? "_");
  });
  const parsed = [blanked, text.replace(SUSPECT_RUN, (written) => "_".repeat(written.length))]
    .map(parseTemplateFile)
    .find(({ ok }) => ok);
  return parsed?.ok
    ? visitsIn(parsed.root).flatMap(({ node }) => (node.kind === "template" && node.form === "quoted" ? [node] : []))
    : [];
}
