// Arguments that are set more than once, and which of them 0.11 did not use.
import { groupBy } from "../../../lib/core/memo.ts";
import { textOf } from "../../../lib/core/source.ts";
import type { Attribute } from "../../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import { attributesOf } from "../../../lib/hcl/syntax/query.ts";
import { FIRST_WINS } from "../../../lib/terraform/module.ts";
import { type FileIndex, formsOf } from "./file-index.ts";
import { isCollection, placeOf } from "./items.ts";
import { isOldArgument } from "./old-style.ts";

export interface Duplicate {
  readonly second: Attribute;
  readonly count: number;
  readonly isFirstUsed: boolean;
  readonly areEqual: boolean;
  readonly unused: readonly Attribute[];
  /** Why all of them have to stay, as the end of a sentence. */
  readonly conflict: string | undefined;
}

export function duplicatesIn({ file, bodies }: FileIndex): Duplicate[] {
  if (formsOf(file, "duplicate-argument").length === 0) return [];
  return bodies.flatMap(({ node, blocks }) => {
    const owner = blocks.length === 1 ? placeOf(blocks) : "";
    const groups = groupBy(attributesOf(node), ({ name }) => name);
    return [...groups.values()].flatMap((twins) => duplicateOf(file, owner, twins) ?? []);
  });
}

function duplicateOf(file: Document, owner: string, twins: readonly Attribute[]): Duplicate | undefined {
  const [, second] = twins;
  if (!second) return undefined;
  const isFirstUsed = FIRST_WINS.get(owner)?.includes(second.name) ?? false;
  const areEqual = new Set(twins.map(({ value }) => textOf(file, value))).size === 1;
  // The same fix may raise the last `required_version`, so that one has to stay.
  const unused = isFirstUsed || (areEqual && second.name !== "required_version") ? twins.slice(1) : twins.slice(0, -1);
  const isOld = (twin: Attribute) => isOldArgument(twin.name, twin.value);
  let conflict: string | undefined;
  if (owner === "locals" && !areEqual) conflict = "which no version allows for a local";
  else if (owner !== "locals" && !isFirstUsed && twins.some(isCollection)) conflict = "and 0.11 used all of the values";
  else if (twins.every((twin) => isOld(twin) || unused.includes(twin)) && !unused.every(isOld))
    conflict = "and the value that 0.11 would drop is the newer one";
  return { second, count: twins.length, isFirstUsed, areEqual, unused, conflict };
}
