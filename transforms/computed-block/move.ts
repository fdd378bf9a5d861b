// Moves entries from `Blocks` to `Attributes`, with their comments.
import { commentsIn, hasBlankLineAbove, removalOf, tailOf, withLeadingComments } from "../../lib/go/layout.ts";
import type { MapEntry } from "../../lib/go/maps.ts";
import { directoryOf } from "../../lib/go/module.ts";
import { accessChain, assignedTo, bodyOf, calleeName, elementNamed, statementOf } from "../../lib/go/nodes.ts";
import { isFieldKey, isLocal } from "../../lib/go/scope.ts";
import type { GoNode } from "../../lib/go/syntax.ts";
import { entry } from "../../lib/memo.ts";
import { encloses, textOf } from "../../lib/source.ts";
import { hopsBetween, type Body } from "./blocks.ts";
import type { Conversion } from "./conversion.ts";
import { schemaPackage, type Mode } from "./framework.ts";

/** The entries have been rewritten where they stand. `keepsMap` keeps a `Blocks` that is left empty. */
export function moveToAttributes(
  conversion: Conversion,
  mode: Mode,
  body: Body,
  entries: readonly MapEntry[],
  keepsMap: boolean,
): void {
  const { draft } = conversion;
  const { attributeMap, term } = body;
  const literal = bodyOf(term.node);
  if (!literal || !conversion.isFirst("move", literal)) return;
  if (attributeMap.state !== "zero") conversion.altered.push(...hopsBetween(term, attributeMap));

  const destination = attributeMap.state === "zero" ? literal : attributeMap.node;
  const moved = entries.filter((one) => !renameAssignment(conversion, one));
  const emptied = keepsMap ? [] : emptiedBy(body, entries);
  const comments = emptied.slice(0, 1).flatMap((node) => strayComments(node, entries));
  if (attributeMap.state === "zero") {
    createAttributes(conversion, mode, literal, [...comments, ...linesOf(conversion, moved, literal)]);
  } else if (!attributeMap.state && bodyOf(destination)) {
    // Several schemas can share both maps.
    const lines = conversion.isFirst(`move ${moved[0]?.node.start}`, destination)
      ? [...comments, ...linesOf(conversion, moved, destination)]
      : [];
    if (lines.length > 0) draft.append(bodyOf(destination) ?? destination, lines.join("\n"));
  } else if (moved.length > 0) assignToVariable(conversion, body, moved, comments);

  for (const node of [...moved.map((one) => one.node), ...emptied])
    if (conversion.isFirst("remove", node)) draft.remove(node);
}

/** What has no purpose once the entries are gone: the field `Blocks`, then the variables and helpers that gave its map. */
function emptiedBy({ term, blockMap, blockEntries, isComplete }: Body, entries: readonly MapEntry[]): GoNode[] {
  const leaves = (node: GoNode) => entries.some((one) => one.node === node);
  if (
    !isComplete ||
    !blockEntries.every(({ node }) => leaves(node)) ||
    !blockMap.changes.every(({ statement }) => leaves(statement))
  )
    return [];
  const statement = blockMap.node.parent?.role === "right" ? statementOf(blockMap.node) : undefined;
  if (statement?.field("left")?.text.endsWith(".Blocks")) return [statement];

  const field = elementNamed(term.node, "Blocks")?.node;
  const holders = hopsBetween(term, blockMap).map(({ holder }) => holder);
  const declarations = holders
    .filter((holder) => !isLocal(holder))
    .map(({ parent }) => (parent?.parent?.type === "var_declaration" ? parent.parent : parent));
  const isRemovable = (holder: GoNode) =>
    /^(function_declaration|var_spec|expression_list)$/.test(holder.parent?.type ?? "") &&
    holder.parent?.fields("name").length !== 2;
  return field && holders.every(isRemovable) ? [field, ...declarations.filter((node) => node !== undefined)] : [];
}

/** The comments on and in an emptied map that belong to no entry. */
function strayComments(emptied: GoNode, entries: readonly MapEntry[]): string[] {
  const taken = entries.map(({ node }) => removalOf(node));
  return commentsIn(emptied, removalOf(emptied))
    .filter((comment) => !taken.some((span) => encloses(span, comment)))
    .map((comment) => textOf(emptied.file, comment));
}

function createAttributes({ draft }: Conversion, mode: Mode, literal: GoNode, lines: readonly string[]): void {
  const content = lines.length > 0 ? `${draft.indent(literal, `\n${lines.join("\n")}`)}\n` : "";
  const field = `Attributes: map[string]${draft.qualify(literal, schemaPackage(mode), "Attribute")}{${content}}`;
  const [nil, blocks] = [elementNamed(literal, "Attributes"), elementNamed(literal, "Blocks")];
  if (nil) draft.replace(nil.node, field);
  else if (blocks) draft.insertElementBefore(blocks.node, field);
  else draft.append(literal, `${field},`);
}

/** A map that the function has made or cloned gets the entries by assignment, just before it goes into the schema. */
function assignToVariable(
  conversion: Conversion,
  { term, attributeMap }: Body,
  entries: readonly MapEntry[],
  comments: readonly string[],
): void {
  const [hop] = hopsBetween(term, attributeMap);
  const statement = hop && statementOf(hop.reference);
  const isFresh = !attributeMap.state && /^(make|Clone)$/.test(calleeName(attributeMap.node) ?? "");
  if (!hop || !statement || !isFresh || hop.reference.type !== "identifier" || !isLocal(hop.holder)) {
    return conversion.refuse(
      "schema-not-followed",
      "The attributes beside the block are not in a map that it can be added to.",
      attributeMap.node,
    );
  }
  const lines = entries.map((one) => {
    const { above, key, value, after } = partsOf(conversion, one, statement);
    return `${above}${hop.holder.text}[${key}] = ${value} ${after}`.trimEnd();
  });
  conversion.draft.insertBefore(statement, [...comments, ...lines].join("\n"));
}

function linesOf(conversion: Conversion, entries: readonly MapEntry[], destination: GoNode): string[] {
  return entries.map((one, index) => {
    const { above, key, value, after } = partsOf(conversion, one, destination);
    return `${index > 0 && hasBlankLineAbove(one.node) ? "\n" : ""}${above}${key}: ${value}, ${after}`.trimEnd();
  });
}

/** The text of an entry and of its comments. Each name in it has to mean the same at the destination. */
function partsOf(conversion: Conversion, { node, keyNode, value, certain }: MapEntry, destination: GoNode) {
  const { draft } = conversion;
  const text = entry(conversion.movedTexts, node, () => draft.render(value.node));
  const obstacle = certain
    ? [keyNode, value.node]
        .map((part) => obstacleToMove(conversion, part, `${keyNode.text} ${text}`, destination))
        .find(Boolean)
    : node;
  if (obstacle)
    conversion.refuse(
      "schema-not-followed",
      "The block depends on code that is out of reach of the attributes beside it.",
      obstacle,
    );
  const above = commentsIn(node, { start: withLeadingComments(node).start, end: value.node.start }).map(
    (comment) => `${textOf(node.file, comment)}\n`,
  );
  return { above: above.join(""), key: keyNode.text, value: text, after: tailOf(node).comment };
}

/** `x.Blocks[key] = value` stays where it is, since it may depend on a loop or a condition. */
function renameAssignment({ draft }: Conversion, { node }: MapEntry): boolean {
  const field = node.field("left")?.children[0]?.field("operand")?.field("field");
  if (field?.text === "Blocks") draft.replace(field, "Attributes");
  return field?.text === "Blocks";
}

/** A name that would mean something else at the destination. */
function obstacleToMove(
  { module, draft }: Conversion,
  source: GoNode,
  text: string,
  destination: GoNode,
): GoNode | undefined {
  if (source.file !== destination.file) {
    const imports = draft.importsAt(source.root).filter(({ name }) => new RegExp(`\\b${name}\\.\\w`).test(text));
    const isNamedAlike = imports.every(({ path, name }) => draft.qualify(destination, path, "") === `${name}.`);
    if (!isNamedAlike || directoryOf(source) !== directoryOf(destination)) return source;
  }
  return [source, ...source.descendants("identifier", "type_identifier")]
    .filter((name) => name.type.endsWith("identifier") && name.role !== "name" && !isFieldKey(name))
    .find((name) => {
      const [here, there] = [module.resolve(name), module.meaningAt(name.text, destination)];
      const isContext = [here, there].every(
        (declaration) => declaration?.parent?.field("type")?.text === "context.Context",
      );
      const isAssignedBetween =
        here &&
        module
          .references(here)
          .some((use) => use.start > destination.start && use.start < source.start && assignedTo(accessChain(use)));
      return (
        !(here && source.contains(here)) &&
        !isContext &&
        (here !== there || (here?.file === source.file && isAssignedBetween))
      );
    });
}
