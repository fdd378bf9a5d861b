// Which top-level blocks are worth parsing. Nearly all blocks of a modern tree hold no site, and their text shows it.
// A clue may be wrong about a block that has no site, but never about one that has: a new rule needs a clue here.
import { DeferredBody } from "../../lib/hcl/deferred-body.ts";
import type { Document } from "../../lib/hcl/document.ts";
import { textOf } from "../../lib/source.ts";
import { MAP_NAMES, OWN_BLOCK_NAMES } from "./blocks.ts";
import { SLOT_NAMES } from "./references.ts";

const argument = (names: readonly string[], unlessValue?: RegExp) =>
  String.raw`(?:${names.join("|")})[ \t]*=` + (unlessValue ? String.raw`(?![ \t]*(?:${unlessValue.source}))` : "");
const block = (names: readonly string[]) => String.raw`(?:${names.join("|")})[ \t]*\{`;

const WITHOUT_STRINGS = /\w|\[(?:[\w.,\s-]|\[\d+\]|#.*\n){0,9999}\]|\{(?:[\w.,=\s-]|#.*\n){0,9999}\}/;
const PLAIN_STRING = /"[^"\\$\n]*"/;

const ANY_BLOCK = block([String.raw`[\w-]+`]);
const DESCRIPTION = argument(["description"], PLAIN_STRING);

const cluesOf = (...own: string[]) =>
  new RegExp([argument(SLOT_NAMES, WITHOUT_STRINGS), argument(OWN_BLOCK_NAMES), ...own].join("|"), "y");

const USUAL_CLUES = cluesOf();
const RESOURCE_CLUES = cluesOf(block(MAP_NAMES));
const CLUES: ReadonlyMap<string, RegExp> = new Map([
  ["variable", cluesOf(block(["default"]), argument(["type"], /\w/), DESCRIPTION)],
  ["output", cluesOf(block(["value"]), DESCRIPTION)],
  ["resource", RESOURCE_CLUES],
  ["data", RESOURCE_CLUES],
  ["module", cluesOf(ANY_BLOCK)],
  ["locals", cluesOf(ANY_BLOCK)],
]);

/** `list` or `map` before what may open a call, but not in `type = list(string)` or `map(object(`. */
const CALL_CLUE = /\b(?:list|map)(?!\(object\(|\(\w+\)(?<=type *= *(?:\w+\()+(?:string|number|bool|any)\)))\s*[(/#]/;

/** The file less the blocks whose bodies hold no site, if any are left. More rules apply to an old-style file. */
export function suspectsOf(file: Document): Document | undefined {
  const { text, body } = file;
  const mayCall = CALL_CLUE.test(text);
  const items = body.items.filter(
    (top) =>
      top.kind === "attribute" ||
      !(top.body instanceof DeferredBody) ||
      top.body.someItemMatches(CLUES.get(top.type) ?? USUAL_CLUES) ||
      (mayCall && CALL_CLUE.test(textOf(file, top))),
  );
  return items.length > 0 ? { ...file, body: { ...body, items } } : undefined;
}
