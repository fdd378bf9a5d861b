// The first line of a site, cut to a width so that the site stays in view.
import stringWidth from "string-width";
import type { ReportedFinding } from "../engine/result.ts";
import { lineStart, nextLineStart } from "../core/source.ts";
import { forTerminal } from "./escape.ts";

/** Printable text: tabs are spaces, and control characters are escapes. */
export interface Excerpt {
  readonly lead: string;
  readonly site: string;
  readonly tail: string;
}

const ELLIPSIS = "…";

/** `width` counts a terminal's columns, of which a wide character takes two. */
export function excerptOf({ text, start, end }: ReportedFinding["site"], width: number): Excerpt {
  // Nothing beyond this many code units can be in view, and a minified file is one line of megabytes.
  const reach = width * 8;
  const first = Math.max(lineStart(text, start), start - reach);
  const rest = text.slice(start, Math.min(nextLineStart(text, start), start + reach)).trimEnd();
  const printable = (part: string) => forTerminal(part.replaceAll("\t", "    ").replace(/^\uFEFF/, ""));
  const whole = {
    lead: printable(text.slice(first, start)),
    site: printable(rest.slice(0, end - start)),
    tail: printable(rest.slice(end - start)),
  };

  const lead = keepEnd(whole.lead, Math.max(width >> 2, width - stringWidth(whole.site + whole.tail)));
  const room = width - stringWidth(lead);
  const site = keepStart(whole.site, whole.tail === "" ? room : room - ELLIPSIS.length);
  return { lead, site, tail: site === whole.site ? keepStart(whole.tail, room - stringWidth(site)) : "" };
}

function keepStart(text: string, width: number): string {
  return stringWidth(text) <= width ? text : fitting(charactersOf(text), width).join("") + ELLIPSIS;
}

function keepEnd(text: string, width: number): string {
  if (stringWidth(text) <= width) return text;
  return ELLIPSIS + fitting(charactersOf(text).toReversed(), width).toReversed().join("");
}

/** As many as leave room for the ellipsis. */
function fitting(characters: readonly string[], width: number): string[] {
  let used = ELLIPSIS.length;
  const firstOver = characters.findIndex((character) => (used += stringWidth(character)) > width);
  return characters.slice(0, firstOver);
}

function charactersOf(text: string): string[] {
  // Setting up a segmenter takes longer than most reports.
  if (/^[ -~]*$/.test(text)) return text.split("");
  return Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
}
