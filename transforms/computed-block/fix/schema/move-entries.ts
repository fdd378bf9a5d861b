// Moves entries from `Blocks` to `Attributes`, with their comments.
import { entry } from "../../../../lib/core/memo.ts";
import { indentOf, removalOf } from "../../../../lib/go/edit/layout.ts";
import type { GoModule } from "../../../../lib/go/module.ts";
import type { MapEntry } from "../../../../lib/go/maps.ts";
import { bodyOf, calleeName, elementNamed, statementOf, topLevelOf } from "../../../../lib/go/syntax/query.ts";
import { isLocal } from "../../../../lib/go/syntax/scope.ts";
import type { GoNode } from "../../../../lib/go/syntax/node.ts";
import type { Hop } from "../../../../lib/go/terms.ts";
import { usesOf } from "../../../../lib/go/types.ts";
import { hopsBetween, subtree, type Block, type Body } from "../../find/blocks.ts";
import type { BlockFix } from "../block-fix.ts";
import { emptiedBy, strayComments } from "./emptied-blocks.ts";
import { asAssignments, asElements, obstacleTo, type MovedEntry } from "./entry-text.ts";
import { camelCase, nameEntries } from "./named-entries.ts";
import { schemaPackage, type Mode } from "../../find/framework.ts";
import { nilGuardOf } from "../../find/nil-guards.ts";

const NO_PLACE = "The attributes beside the block are not in a map that it can be added to.";

export interface Move {
  readonly mode: Mode;
  readonly body: Body;
  /** They have been rewritten where they stand. */
  readonly entries: readonly MapEntry[];
  /** Keeps a `Blocks` that is left empty. */
  readonly keepsMap?: boolean;
  /** The converted block whose body it is, if any. It can have no `Blocks` afterwards. */
  readonly outer?: Block;
}

/** A move with only the entries that leave their place, and the comments of the map that goes. */
interface Insertion extends Move {
  readonly entries: readonly MovedEntry[];
  readonly comments: readonly string[];
}

export function moveToAttributes(fix: BlockFix, move: Move): void {
  const { body, entries } = move;
  const { attributeMap, term } = body;
  if (!fix.isFirst("move", term.node)) return;
  const twin = body.attributes.find((one) => entries.some(({ key }) => key !== undefined && key === one.entry.key));
  if (twin) return fix.refuseAt("shared-schema", `"${twin.entry.key}" is an attribute already.`, twin.entry.node);

  const moved = entries.filter((one) => !renameAssignment(fix, one));
  const emptied = emptiedMaps(fix, move);
  const comments = emptied.slice(0, 1).flatMap((node) => strayComments(node, entries));
  const field = elementNamed(term.node, "Blocks")?.node;
  if (move.outer && field && !emptied.includes(field))
    return fix.refuseAt("shared-schema", "The blocks within the block are in a map that has to stay.", field);
  const named = needsNames(fix, body, moved) ? nameEntries(fix, move.mode, body, moved, emptied.length > 0) : undefined;
  const insertion = { ...move, entries: named ?? moved, comments };
  if (attributeMap.state === "zero") createAttributes(fix, insertion);
  else addToAttributes(fix, insertion);
  // A renamed assignment writes to the map wherever that comes from.
  if (moved.length < entries.length && !isFresh(body)) fix.altered.push(...hopsBetween(term, attributeMap));

  for (const node of [...moved.map((one) => one.node), ...emptied]) {
    if (fix.isFirst("remove", node)) fix.editor.remove(node);
  }
}

/** A map that several schemas share goes for all of them. One that needs a map to add blocks to gets an empty one. */
function emptiedMaps(fix: BlockFix, { mode, body, entries, keepsMap = false }: Move): GoNode[] {
  const { module, editor } = fix;
  const field = elementNamed(body.term.node, "Blocks");
  const isOnlyUser = sharersOf(fix, body).every(({ term }) => term.node === body.term.node);
  if (!keepsMap || isOnlyUser || field?.value === body.blockMap.node) return emptiedBy(module, body, entries, keepsMap);
  const [setter, ...others] = emptiedBy(module, body, entries, false);
  if (!setter) return [];
  const value = setter === field?.node ? field.value : setter.field("right");
  if (value) editor.replace(value, `map[string]${editor.qualify(value, schemaPackage(mode), "Block")}{}`);
  fix.isFirst("remove", setter);
  return [setter, ...others.filter(({ type }) => type !== "if_statement")];
}

/** The schemas and blocks of the fix that have the same map of blocks. */
export function sharersOf({ sites, style }: BlockFix, { blockMap }: Body): Body[] {
  const inner = style === "nested" ? sites.flatMap(subtree).map(({ body }) => body) : [];
  return [...sites.map(({ container }) => container), ...inner].filter((one) => one.blockMap.node === blockMap.node);
}

/** Whether the text of the entries would be needed twice, or cannot stand among the attributes. */
function needsNames(fix: BlockFix, body: Body, entries: readonly MapEntry[]): boolean {
  if (hopsBetween(body.term, body.blockMap).length === 0) return false;
  const placeOf = ({ attributeMap, term }: Body) => (attributeMap.state ? term : attributeMap).node;
  const sharers = sharersOf(fix, body);
  const seen = new Set(sharers.flatMap(holdersOf).map(({ reference }) => reference));
  const hasOtherUsers = ({ holder }: Hop) =>
    !isLocal(holder) && usesOf(fix.module, holder).some((use) => !seen.has(use));
  return (
    sharers.some((other) => placeOf(other) !== placeOf(body)) ||
    holdersOf(body).some(hasOtherUsers) ||
    entries.some((one) => obstacleTo(fix, one, placeOf(body)))
  );
}

function createAttributes(fix: BlockFix, { mode, body, entries, comments }: Insertion): void {
  const { editor } = fix;
  const literal = bodyOf(body.term.node);
  const first = body.term.changes.find(({ path }) => path[0] === "Blocks")?.statement;
  const place = literal ?? (first && (nilGuardOf(first) ?? first));
  if (!place) return fix.refuseAt("schema-not-followed", NO_PLACE, body.term.node);

  const lines = [...comments, ...asElements(fix, entries, place)];
  const content = lines.length > 0 ? `${editor.indent(place, `\n${lines.join("\n")}`)}\n` : "";
  const map = `map[string]${editor.qualify(place, schemaPackage(mode), "Attribute")}{${content}}`;
  const [nil, blocks] = [elementNamed(place, "Attributes"), elementNamed(place, "Blocks")];
  if (!literal) {
    // It goes before the line, which may be removed.
    const field = first?.field("left")?.text.replace(/Blocks$/, "Attributes");
    editor.insert(place, removalOf(place).start, `${indentOf(place)}${field} = ${map}\n`);
  } else if (nil) editor.replace(nil.node, `Attributes: ${map}`);
  else if (blocks) editor.insertElementBefore(blocks.node, `Attributes: ${map}`);
  else editor.append(literal, `Attributes: ${map},`);
}

/** The entries go into the map's literal. If that is out of reach or serves others too, they are assigned. */
function addToAttributes(fix: BlockFix, insertion: Insertion): void {
  const { body, entries, comments } = insertion;
  const { attributeMap } = body;
  const literal = attributeMap.state ? undefined : bodyOf(attributeMap.node);
  if (entries.length === 0) return;
  const suitsLiteral = literal && !isShared(fix.module, body) && !entries.some((one) => obstacleTo(fix, one, literal));
  if (!suitsLiteral && assignToVariable(fix, insertion)) return;
  if (!literal) return fix.refuseAt("schema-not-followed", NO_PLACE, attributeMap.node);

  const isOtherCall = (other: Body) =>
    other.term.node === body.term.node && other.attributeMap.node !== attributeMap.node;
  if (sharersOf(fix, body).some(isOtherCall))
    return fix.refuseAt("shared-schema", "Each caller gives other attributes to stand beside the block.", literal);
  // Several schemas can share the literal, if all of them need the same entries.
  const elements = asElements(fix, entries, literal);
  const addition = entry(fix.additions, literal, () => {
    fix.editor.append(literal, [...comments, ...elements].join("\n"));
    return { text: elements.join(), hops: [] };
  });
  addition.hops.push(...holdersOf(body));
  if (addition.text !== elements.join())
    fix.refuseAt("shared-schema", "The attributes beside the block also stand beside other blocks.", literal);
}

/** What holds the map of attributes. A helper that is only handed the schema's own literal does not. */
function holdersOf({ term, attributeMap }: Body): readonly Hop[] {
  const hops = hopsBetween(term, attributeMap);
  const declaration = topLevelOf(term.node);
  const isOwn = declaration.contains(attributeMap.node);
  return hops.filter(({ holder }) => !isOwn || declaration.contains(holder));
}

/** Whether the literal is in a helper that others call, or that builds its map from more than the literal. */
function isShared(module: GoModule, body: Body): boolean {
  const helpers = holdersOf(body).filter(({ holder }) => !isLocal(holder));
  const isBuilt = body.attributeMap.changes.some(({ statement }) => !topLevelOf(body.term.node).contains(statement));
  return helpers.some(({ holder }) => isBuilt || usesOf(module, holder).length > 1);
}

/** Whether the map of attributes is made anew for this schema, so that nothing else sees an entry added to it. */
function isFresh({ term, attributeMap }: Body): boolean {
  const { node, state } = attributeMap;
  const isGlobal = ({ holder }: Hop) => !isLocal(holder) && holder.parent?.type === "var_spec";
  const isMade = bodyOf(node) !== undefined || /^(make|Clone)$/.test(calleeName(node) ?? "");
  return !state && isMade && !hopsBetween(term, attributeMap).some(isGlobal);
}

/** Assigns the entries just before the map goes into the schema. Tells whether that could be written. */
function assignToVariable(fix: BlockFix, { body, entries, comments, outer }: Insertion): boolean {
  const { module, editor } = fix;
  const assignment = body.term.changes.findLast(({ path }) => path.length === 1 && path[0] === "Attributes");
  const given = assignment?.value.node ?? elementNamed(body.term.node, "Attributes")?.value;
  const statement = given && statementOf(given);
  if (!given || !statement || !isFresh(body) || bodyOf(given)) return false;
  if (entries.some((one) => !topLevelOf(statement).contains(one.node) || obstacleTo(fix, one, statement))) return false;

  const variable = given.type === "identifier" ? module.resolve(given) : undefined;
  const name =
    variable?.text ??
    (staysIn(fix, given, statement) ? freeName(fix, topLevelOf(statement), outer?.entry.key) : undefined);
  if (!name) return false;
  const declaration = variable ? [] : [`${name} := ${editor.render(given)}`];
  if (variable) fix.altered.push({ holder: variable, reference: given, partial: false });
  else editor.replace(given, name);
  editor.insertBefore(
    statement,
    [...declaration, ...comments, ...asAssignments(fix, name, entries, statement)].join("\n"),
  );
  return true;
}

/** Whether no block round a node moves out of its statement, and so away from a variable that is declared before that. */
function staysIn({ sites }: BlockFix, node: GoNode, statement: GoNode): boolean {
  return sites
    .flatMap(subtree)
    .filter(({ entry: one }) => one.node.contains(node))
    .every(
      ({ container: { term, attributeMap } }) => statement.contains(term.node) && statement.contains(attributeMap.node),
    );
}

function freeName(fix: BlockFix, fn: GoNode, key = ""): string | undefined {
  const own = /^[a-z]\w*$/.test(key) ? [`${camelCase(key)}Attributes`] : [];
  return [...own, "attributes", "attrs", "allAttributes"].find(
    (name) => !fix.module.meaningAt(name, fn) && fn.named(name).length === 0 && fix.isFirst(name, fn),
  );
}

/** `x.Blocks[key] = value` stays where it is, since it may depend on a loop or a condition. */
function renameAssignment({ editor }: BlockFix, { node }: MapEntry): boolean {
  const field = node.field("left")?.children[0]?.field("operand")?.field("field");
  if (field?.text === "Blocks") editor.replace(field, "Attributes");
  return field?.text === "Blocks";
}
