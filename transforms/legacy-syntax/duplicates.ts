// An argument that is set more than once keeps the value that 0.11 used.
import type { Attribute, Block, Body } from "../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../lib/hcl/syntax/document.ts";
import { attributesOf } from "../../lib/hcl/syntax/query.ts";
import { removeItems } from "../../lib/hcl/edit/removal.ts";
import { groupBy } from "../../lib/core/memo.ts";
import { textOf } from "../../lib/core/source.ts";
import { isCollection } from "./blocks.ts";
import { nameSpan } from "./names.ts";
import { isOldArgument } from "./old-style.ts";
import { rejected, type Site, type Verdict } from "./site.ts";

/** 0.11 picked these out of a block by name, and took the first. Of any other it took the last. */
const FIRST_WINS: ReadonlyMap<string, readonly string[]> = new Map([
  ["resource", ["count", "provider", "depends_on"]],
  ["data", ["count", "provider", "depends_on"]],
  ["module", ["source", "version", "providers"]],
  ["provider", ["alias", "version"]],
  ["output", ["depends_on"]],
]);

export function duplicateSites(file: Document, body: Body, blocks: readonly Block[]): Site[] {
  const owner = blocks.length === 1 ? (blocks[0]?.type ?? "") : "";
  return [...groupBy(attributesOf(body), ({ name }) => name)].flatMap(([name, twins]) =>
    twins[1] ? rejected(nameSpan(twins[1]), verdictOn(file, owner, name, twins)) : [],
  );
}

function verdictOn(file: Document, owner: string, name: string, twins: readonly Attribute[]): Verdict {
  const lead = `\`${name}\` is set ${twins.length} times`;
  const isFirstUsed = FIRST_WINS.get(owner)?.includes(name) ?? false;
  const areEqual = new Set(twins.map(({ value }) => textOf(file, value))).size === 1;
  if (owner === "locals" && !areEqual) {
    return { code: "repeated-definition", message: `${lead}, which no version allows for a local.` };
  }
  if (owner !== "locals" && !isFirstUsed && twins.some(isCollection)) {
    return { code: "repeated-definition", message: `${lead}, and 0.11 used all of the values.` };
  }
  // The same fix may raise the last `required_version`, so that one has to stay.
  const unused = isFirstUsed || (areEqual && name !== "required_version") ? twins.slice(1) : twins.slice(0, -1);
  const isOld = (twin: Attribute) => isOldArgument(twin.name, twin.value);
  if (twins.every((twin) => isOld(twin) || unused.includes(twin)) && !unused.every(isOld)) {
    return { code: "repeated-definition", message: `${lead}, and the value that 0.11 would drop is the newer one.` };
  }
  const notes = areEqual ? [] : [`The values differ. The ${isFirstUsed ? "first" : "last"} stays, which 0.11 used.`];
  return { code: "duplicate-argument", message: `${lead}.`, notes, edits: removeItems(file, unused) };
}
