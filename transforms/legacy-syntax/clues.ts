// Where in a file the rules have to look. Nearly all arguments and blocks are no site, and their text shows it.
// A clue may lead to no site, but no site may lack a clue: a new rule needs one here.
import { tokenPattern } from "../../lib/hcl/edit/comments.ts";
import type { Outline } from "../../lib/hcl/syntax/outline.ts";
import { hashOf } from "../../lib/hcl/syntax/skim.ts";
import { matchEnds } from "../../lib/core/source.ts";
import { MAP_NAMES, OWN_BLOCK_NAMES } from "./blocks.ts";
import { RESERVED_VARIABLES } from "./names.ts";
import { SLOT_NAMES } from "./references.ts";

/** All that the patterns below are about. */
const ARGUMENTS = new Set([...SLOT_NAMES, ...OWN_BLOCK_NAMES, "description", "type", "source"].map(hashOf));

const argument = (names: readonly string[], unlessValue?: RegExp) =>
  String.raw`(?:${names.join("|")})[ \t]*=` + (unlessValue ? String.raw`(?![ \t]*(?:${unlessValue.source}))` : "");
const block = (names: readonly string[]) => String.raw`(?:${names.join("|")})[ \t]*\{`;

const WITHOUT_STRINGS = /\w|\[(?:[\w.,\s-]|\[\d+\]|#.*\n){0,9999}\]|\{(?:[\w.,=\s-]|#.*\n){0,9999}\}/;
const PLAIN_TEXT = /"[^"$\n]*"(?<!\\")|<<-?(?<marker>\w+)\r?(?=\n)[^$]{0,2000}?\n[ \t]*\k<marker>[ \t]*\r?\n/;

const PLAIN_SOURCE = /"(?:\.\.?\/|github\.com\/|\w+::)/;

const ANY_BLOCK = block([String.raw`[\w-]+`]);
const DESCRIPTION = argument(["description"], PLAIN_TEXT);

const cluesOf = (...own: string[]) =>
  new RegExp([argument(SLOT_NAMES, WITHOUT_STRINGS), argument(OWN_BLOCK_NAMES), ...own].join("|"), "y");

const USUAL_CLUES = cluesOf();
const RESOURCE_CLUES = cluesOf(block(MAP_NAMES));
const CLUES: ReadonlyMap<string, RegExp> = new Map([
  ["variable", cluesOf(block(["default"]), argument(["type"], /\w/), DESCRIPTION)],
  ["output", cluesOf(block(["value"]), DESCRIPTION)],
  ["resource", RESOURCE_CLUES],
  ["data", RESOURCE_CLUES],
  ["module", cluesOf(ANY_BLOCK, argument(["source"], PLAIN_SOURCE))],
  ["locals", cluesOf(ANY_BLOCK)],
]);

const cluesWithin = (type: string) => CLUES.get(type) ?? USUAL_CLUES;

const PLAIN_HEADER = /[\w-]+(?:[ \t]+"[a-zA-Z_][\w-]*")*[ \t]*\{/;
const TOP_LEVEL_CLUES = new RegExp(
  String.raw`(?!${PLAIN_HEADER.source})|variable(?:[ \t]+"[\w-]+")*?[ \t]+"(?:${[...RESERVED_VARIABLES].join("|")})"`,
  "y",
);

/** The end of `"${…}"` in a list. */
const INTERPOLATED_ITEM = tokenPattern(/\}(?=" [\],])/g);
const DOTTED_KEY = /\.[\w-]+(?=[ \t]*[=:])(?<=(?:[{,\n]|\*\/)[ \t]*[\w.-]+)/g;
/** A name that may be a resource's and has a step after it, or a name in brackets. */
const STEP = /\.(?<!(?<![\w.-])(?:var|local|module)\.)([\w-]+)(?=[.[])|[\w-]\["/g;

/** The offsets of the clues, in order. More rules apply to an old-style file. */
export function cluesIn(outline: Outline, isOldStyle: boolean, hasCount: (name: string) => boolean): number[] {
  const usual = outline.startsMatching(TOP_LEVEL_CLUES, cluesWithin, ARGUMENTS);
  if (!isOldStyle) return usual;
  const { text } = outline;
  const mayLackStep = ({ 1: name }: RegExpExecArray) =>
    name === undefined || name === "terraform_remote_state" || hasCount(name);
  const inStrings = text.includes("${") ? [matchEnds(text, INTERPOLATED_ITEM), matchEnds(text, STEP, mayLackStep)] : [];
  return usual.concat(matchEnds(text, DOTTED_KEY), ...inStrings).sort((a, b) => a - b);
}
