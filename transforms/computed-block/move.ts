// Moves entries from `Blocks` to `Attributes`, with their comments.
import { rootOf } from "../../lib/go/imports.ts";
import { commentsIn, hasBlankLineAbove, removalOf, tailOf, withLeadingComments } from "../../lib/go/layout.ts";
import type { MapEntry } from "../../lib/go/maps.ts";
import { directoryOf, type GoModule } from "../../lib/go/module.ts";
import { accessChain, assignedTo, bodyOf, callOf, elementNamed, statementOf } from "../../lib/go/nodes.ts";
import { isFieldKey } from "../../lib/go/scope.ts";
import type { GoNode } from "../../lib/go/syntax.ts";
import { follow, termOf } from "../../lib/go/terms.ts";
import { memoize } from "../../lib/memo.ts";
import { encloses, textOf, type SourceFile } from "../../lib/source.ts";
import { hopsBetween, type Body } from "./blocks.ts";
import type { Conversion } from "./conversion.ts";
import { FRAMEWORK, schemaPackage, type Mode } from "./framework.ts";

/** The entries have been rewritten where they stand. `keepsMap` keeps a `Blocks` that is left empty. */
export function moveToAttributes(
  conversion: Conversion,
  mode: Mode,
  body: Body,
  entries: readonly MapEntry[],
  keepsMap: boolean,
): void {
  const { draft } = conversion;
  const { attributeMap, blockMap, term } = body;
  const literal = bodyOf(term.node);
  if (!literal || !conversion.isFirst("move", literal)) return;
  const blocksField = elementNamed(term.node, "Blocks");
  const holder = blocksField?.value === blockMap.node ? blocksField.node : assignmentOf(blockMap.node);
  const isEmptied =
    !keepsMap && body.isComplete && body.blockEntries.every((one) => entries.some(({ node }) => node === one.node));
  const emptied =
    isEmptied && blockMap.changes.every(({ statement }) => entries.some(({ node }) => node === statement))
      ? holder
      : undefined;

  const isNew = attributeMap.state === "zero";
  const destination = isNew ? literal : attributeMap.state ? undefined : bodyOf(attributeMap.node);
  const moved = entries.filter((one) => !renameAssignment(conversion, one));
  if (!isNew) conversion.altered.push(...hopsBetween(term, attributeMap));
  if (!destination && (moved.length > 0 || attributeMap.state)) {
    return conversion.refuse(
      "schema-not-followed",
      "The attributes beside the block are not a map literal that it can move into.",
      attributeMap.node,
    );
  }

  const lines = moved.map(
    (one, index) =>
      (index > 0 && hasBlankLineAbove(one.node) ? "\n" : "") + textToMove(conversion, one, destination ?? literal),
  );
  if (emptied) {
    const taken = entries.map(({ node }) => removalOf(node));
    const stray = commentsIn(emptied, removalOf(emptied)).filter(
      (comment) => !taken.some((span) => encloses(span, comment)),
    );
    const firstStart = moved[0]?.node.start ?? 0;
    lines.unshift(...stray.filter(({ start }) => start < firstStart).map((comment) => textOf(emptied.file, comment)));
    lines.push(...stray.filter(({ start }) => start >= firstStart).map((comment) => textOf(emptied.file, comment)));
    draft.remove(emptied);
  }
  for (const { node } of moved) if (!emptied?.contains(node)) draft.remove(node);

  const content = lines.join("\n");
  if (!isNew) return destination && content ? draft.append(destination, content) : undefined;
  const type = `map[string]${draft.qualify(literal, schemaPackage(mode), "Attribute")}`;
  const field = `Attributes: ${type}{${content && `${draft.indent(literal, `\n${content}`)}\n`}}`;
  const nil = elementNamed(term.node, "Attributes");
  if (nil) draft.replace(nil.node, field);
  else if (blocksField) draft.insertElementBefore(blocksField.node, field);
  else draft.append(literal, `${field},`);
}

/** The statement `x.Blocks = map`. */
function assignmentOf(map: GoNode): GoNode | undefined {
  const statement = map.parent?.role === "right" ? statementOf(map) : undefined;
  return statement?.field("left")?.text.endsWith(".Blocks") ? statement : undefined;
}

/** `x.Blocks[key] = value` stays where it is, since it may depend on a loop or a condition. */
function renameAssignment({ draft }: Conversion, { node }: MapEntry): boolean {
  const field = node.field("left")?.children[0]?.field("operand")?.field("field");
  if (field?.text === "Blocks") draft.replace(field, "Attributes");
  return field?.text === "Blocks";
}

function textToMove(conversion: Conversion, entry: MapEntry, destination: GoNode): string {
  const { draft } = conversion;
  const { node, keyNode, value } = entry;
  const comments = draft.render(node, { start: withLeadingComments(node).start, end: node.start });
  const element = node.type === "keyed_element" ? draft.render(node) : `${keyNode.text}: ${draft.render(value.node)}`;
  const obstacle = entry.certain
    ? [keyNode, value.node].map((part) => obstacleToMove(conversion, part, element, destination)).find(Boolean)
    : node;
  if (obstacle)
    conversion.refuse(
      "schema-not-followed",
      "The block depends on code that is out of reach of the attributes beside it.",
      obstacle,
    );
  return `${comments}${element}, ${tailOf(node).comment}`.trimEnd();
}

/** A name that would mean something else at the destination. */
function obstacleToMove(
  { module, draft }: Conversion,
  source: GoNode,
  text: string,
  destination: GoNode,
): GoNode | undefined {
  if (source.file !== destination.file) {
    const imports = draft.importsAt(rootOf(source)).filter(({ name }) => new RegExp(`\\b${name}\\.\\w`).test(text));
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

const addsBlocks = memoize(({ text }: SourceFile) => /\.Blocks\[.*\]\s*=[^=]|Copy\([\w.]*\.Blocks,/.test(text));

const modesThatGainBlocks = memoize((module: GoModule) =>
  module
    .sources()
    .filter(addsBlocks)
    .flatMap((file) => module.treeOf(file)?.search(/(?<=\.)Blocks[[,]/g) ?? [])
    .flatMap(({ parent }) => parent ?? [])
    .filter((map) => assignedTo(accessChain(map)) ?? callOf(map.parent?.parent)?.callee.text.endsWith("Copy"))
    .filter((map) => follow(module, termOf(map.field("operand") ?? map)).node.type !== "composite_literal")
    .flatMap((map) => module.importsOf(rootOf(map)).map(({ path }) => path)),
);

/** Whether code that takes any schema adds blocks to it, which panics on a nil map. */
export function mayGainBlocks(module: GoModule, mode: Mode): boolean {
  return modesThatGainBlocks(module).some((path) => path === `${FRAMEWORK}/${mode}` || path === schemaPackage(mode));
}
