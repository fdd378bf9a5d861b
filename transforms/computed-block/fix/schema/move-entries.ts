// Moves entries from `Blocks` to `Attributes`, with their comments.
import { indentOf, removalOf } from "../../../../lib/go/edit/layout.ts";
import type { GoModule } from "../../../../lib/go/module.ts";
import type { MapEntry } from "../../../../lib/go/maps.ts";
import { bodyOf, calleeName, elementNamed, statementOf, topLevelOf } from "../../../../lib/go/syntax/query.ts";
import { isLocal } from "../../../../lib/go/syntax/scope.ts";
import type { GoNode } from "../../../../lib/go/syntax/node.ts";
import type { Hop } from "../../../../lib/go/terms.ts";
import { usesOf } from "../../../../lib/go/types.ts";
import { hopsBetween, type Body } from "../../find/blocks.ts";
import type { Conversion } from "../block-fix.ts";
import { emptiedBy, strayComments } from "./emptied-blocks.ts";
import { asAssignments, asElements, obstacleTo } from "./entry-text.ts";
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
  /** Whether the body is going to move too, away from any variable that is declared for it. */
  readonly isInner?: boolean;
}

/** A move with only the entries that leave their place, and the comments of the map that goes. */
interface Arrival extends Move {
  readonly comments: readonly string[];
}

export function moveToAttributes(conversion: Conversion, move: Move): void {
  const { body, entries, keepsMap = false } = move;
  const { attributeMap, term } = body;
  if (!conversion.isFirst("move", term.node)) return;
  const twin = body.leaves.find(({ entry }) => entries.some(({ key }) => key !== undefined && key === entry.key));
  if (twin) return conversion.refuse("shared-schema", `"${twin.entry.key}" is an attribute already.`, twin.entry.node);

  const moved = entries.filter((one) => !renameAssignment(conversion, one));
  const emptied = emptiedBy(conversion.module, body, entries, keepsMap);
  const comments = emptied.slice(0, 1).flatMap((node) => strayComments(node, entries));
  const arrival = { ...move, entries: moved, comments };
  if (attributeMap.state === "zero") createAttributes(conversion, arrival);
  else addToAttributes(conversion, arrival);
  // A renamed assignment writes to the map wherever that comes from.
  if (moved.length < entries.length && !isFresh(body)) conversion.altered.push(...hopsBetween(term, attributeMap));

  for (const node of [...moved.map((one) => one.node), ...emptied]) {
    if (conversion.isFirst("remove", node)) conversion.editor.remove(node);
  }
}

function createAttributes(conversion: Conversion, { mode, body, entries, comments }: Arrival): void {
  const { editor } = conversion;
  const literal = bodyOf(body.term.node);
  const first = body.term.changes.find(({ path }) => path[0] === "Blocks")?.statement;
  const place = literal ?? (first && (nilGuardOf(first) ?? first));
  if (!place) return conversion.refuse("schema-not-followed", NO_PLACE, body.term.node);

  const lines = [...comments, ...asElements(conversion, entries, place)];
  const content = lines.length > 0 ? `${editor.indent(place, `\n${lines.join("\n")}`)}\n` : "";
  const map = `map[string]${editor.qualify(place, schemaPackage(mode), "Attribute")}{${content}}`;
  const [nil, blocks] = [elementNamed(place, "Attributes"), elementNamed(place, "Blocks")];
  if (!literal) {
    // It goes before the line, which may be removed.
    const { start } = removalOf(place);
    const field = first?.field("left")?.text.replace(/Blocks$/, "Attributes");
    editor.replace(place, `${indentOf(place)}${field} = ${map}\n`, { start, end: start });
  } else if (nil) editor.replace(nil.node, `Attributes: ${map}`);
  else if (blocks) editor.insertElementBefore(blocks.node, `Attributes: ${map}`);
  else editor.append(literal, `Attributes: ${map},`);
}

/** The entries go into the map's literal. If that is out of reach or serves others too, they are assigned. */
function addToAttributes(conversion: Conversion, arrival: Arrival): void {
  const { body, entries, comments } = arrival;
  const { attributeMap } = body;
  const literal = attributeMap.state ? undefined : bodyOf(attributeMap.node);
  const [first] = entries;
  if (!first) return;
  const suitsLiteral =
    literal && !isShared(conversion.module, body) && !entries.some((one) => obstacleTo(conversion, one, literal));
  if (!suitsLiteral && assignToVariable(conversion, arrival)) return;
  if (!literal) return conversion.refuse("schema-not-followed", NO_PLACE, attributeMap.node);

  conversion.altered.push(...holdersOf(body));
  // Several schemas can share both maps.
  if (!conversion.isFirst(`move ${first.node.start}`, literal)) return;
  conversion.editor.append(literal, [...comments, ...asElements(conversion, entries, literal)].join("\n"));
}

/** What holds the map of attributes. A helper that is only handed the schema's own literal does not. */
function holdersOf({ term, attributeMap }: Body): readonly Hop[] {
  const hops = hopsBetween(term, attributeMap);
  const home = topLevelOf(term.node);
  const isOwn = home.contains(attributeMap.node);
  return hops.filter(({ holder }) => !isOwn || home.contains(holder));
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
function assignToVariable(conversion: Conversion, { body, entries, comments, isInner }: Arrival): boolean {
  const { module, editor } = conversion;
  const assignment = body.term.changes.findLast(({ path }) => path.length === 1 && path[0] === "Attributes");
  const given = assignment?.value.node ?? elementNamed(body.term.node, "Attributes")?.value;
  const statement = given && statementOf(given);
  if (!given || !statement || !isFresh(body) || bodyOf(given)) return false;
  if (entries.some((one) => !topLevelOf(statement).contains(one.node) || obstacleTo(conversion, one, statement)))
    return false;

  const variable = given.type === "identifier" ? module.resolve(given) : undefined;
  const name = variable?.text ?? (isInner ? undefined : freeName(conversion, topLevelOf(statement)));
  if (!name) return false;
  const declaration = variable ? [] : [`${name} := ${editor.render(given)}`];
  if (variable) conversion.altered.push({ holder: variable, reference: given, partial: false });
  else editor.replace(given, name);
  editor.insertBefore(
    statement,
    [...declaration, ...comments, ...asAssignments(conversion, name, entries, statement)].join("\n"),
  );
  return true;
}

function freeName(conversion: Conversion, fn: GoNode): string | undefined {
  return ["attributes", "attrs", "allAttributes"].find(
    (name) => !conversion.module.meaningAt(name, fn) && fn.named(name).length === 0 && conversion.isFirst(name, fn),
  );
}

/** `x.Blocks[key] = value` stays where it is, since it may depend on a loop or a condition. */
function renameAssignment({ editor }: Conversion, { node }: MapEntry): boolean {
  const field = node.field("left")?.children[0]?.field("operand")?.field("field");
  if (field?.text === "Blocks") editor.replace(field, "Attributes");
  return field?.text === "Blocks";
}
