// The text of a map's entries, with their comments, for another place.
import { GoEditor } from "../../../../lib/go/edit/editor.ts";
import type { Import } from "../../../../lib/go/edit/imports.ts";
import { commentsIn, hasBlankLineAbove, tailOf, withLeadingComments } from "../../../../lib/go/edit/layout.ts";
import type { MapEntry } from "../../../../lib/go/maps.ts";
import { directoryOf, type GoModule } from "../../../../lib/go/module.ts";
import { accessChain, assignedTo } from "../../../../lib/go/syntax/query.ts";
import { isFieldKey } from "../../../../lib/go/syntax/scope.ts";
import type { GoNode } from "../../../../lib/go/syntax/node.ts";
import { entry } from "../../../../lib/core/memo.ts";
import { textOf } from "../../../../lib/core/source.ts";
import type { BlockFix } from "../block-fix.ts";

export interface MovedEntry extends MapEntry {
  /** What is written in place of the entry's own text, if that has become a declaration. */
  readonly reference?: { readonly key: string; readonly value: string };
}

export function asElements(fix: BlockFix, entries: readonly MovedEntry[], destination: GoNode): string[] {
  return entries.map((one, index) => {
    const { above, key, value, after } = partsOf(fix, one, destination);
    return `${index > 0 && hasBlankLineAbove(one.node) ? "\n" : ""}${above}${key}: ${value}, ${after}`.trimEnd();
  });
}

export function asAssignments(
  fix: BlockFix,
  map: string,
  entries: readonly MovedEntry[],
  destination: GoNode,
): string[] {
  return entries.map((one) => {
    const { above, key, value, after } = partsOf(fix, one, destination);
    return `${above}${map}[${key}] = ${value} ${after}`.trimEnd();
  });
}

function valueText({ editor, movedTexts }: BlockFix, { node, value, reference }: MovedEntry): string {
  return reference?.value ?? entry(movedTexts, node, () => editor.render(value.node));
}

function partsOf(fix: BlockFix, one: MovedEntry, destination: GoNode) {
  const { editor } = fix;
  const { node, keyNode, value } = one;
  const obstacle = obstacleTo(fix, one, destination);
  if (obstacle) {
    fix.refuseAt(
      "schema-not-followed",
      "The block depends on code that is out of reach of the attributes beside it.",
      obstacle,
    );
  }
  for (const { path } of importsFor(fix, one, destination)) editor.qualify(destination, path, "");
  if (one.reference) return { ...one.reference, above: "", after: "" };
  const above = commentsIn(node, { start: withLeadingComments(node).start, end: value.node.start }).map(
    (comment) => `${textOf(node.file, comment)}\n`,
  );
  return { above: above.join(""), key: keyNode.text, value: valueText(fix, one), after: tailOf(node).comment };
}

/** The imports that an entry needs in another file. */
function importsFor(fix: BlockFix, one: MovedEntry, destination: GoNode): Import[] {
  if (one.node.file === destination.file) return [];
  const text = `${one.keyNode.text} ${valueText(fix, one)}`;
  return fix.editor.importsAt(one.node.root).filter(({ name }) => new RegExp(`\\b${name}\\.\\w`).test(text));
}

/** What keeps an entry from moving: a condition round it, or a name that means something else at the destination. */
export function obstacleTo(fix: BlockFix, one: MovedEntry, destination: GoNode): GoNode | undefined {
  const { module } = fix;
  const trial = new GoEditor(module);
  const isNamedAlike = importsFor(fix, one, destination).every(
    ({ path, name }) => trial.qualify(destination, path, "") === `${name}.`,
  );
  if (!one.certain || !isNamedAlike || directoryOf(one.node) !== directoryOf(destination)) return one.node;
  return [one.keyNode, one.value.node]
    .flatMap((part) => [part, ...part.descendants("identifier", "type_identifier")])
    .filter(
      (name) => name.type.endsWith("identifier") && name.role !== "name" && (name === one.keyNode || !isFieldKey(name)),
    )
    .find((name) => !meansTheSame(module, name, one.node, destination));
}

function meansTheSame(module: GoModule, name: GoNode, source: GoNode, destination: GoNode): boolean {
  const [here, there] = [module.resolve(name), module.meaningAt(name.text, destination)];
  const isContext = (declaration?: GoNode) => declaration?.parent?.field("type")?.text === "context.Context";
  if ((here && source.contains(here)) || (isContext(here) && isContext(there))) return true;
  if (!here || here !== there || here.file !== source.file) return here === there;
  const isBetween = (use: GoNode) => use.start > destination.start && use.start < source.start;
  return !module.references(here).some((use) => isBetween(use) && assignedTo(accessChain(use)));
}
