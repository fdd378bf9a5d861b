// What has no purpose once some entries have left `Blocks`.
import { commentsIn, removalOf } from "../../../../lib/go/edit/layout.ts";
import type { MapEntry } from "../../../../lib/go/maps.ts";
import { isExported, type GoModule } from "../../../../lib/go/module.ts";
import { elementNamed, elementsOf } from "../../../../lib/go/syntax/query.ts";
import { isLocal } from "../../../../lib/go/syntax/scope.ts";
import type { GoNode } from "../../../../lib/go/syntax/node.ts";
import { encloses, textOf } from "../../../../lib/core/source.ts";
import { hopsBetween, type Body } from "../../find/blocks.ts";
import { nilGuardOf } from "../../find/nil-guards.ts";

/** The field `Blocks` or the statement that sets it, then the variables and helpers that gave its map. */
export function emptiedBy(module: GoModule, body: Body, entries: readonly MapEntry[], keepsMap: boolean): GoNode[] {
  const { term, blockMap, blockEntries, hasAllBlocks } = body;
  const isMoved = (node: GoNode) => entries.some((one) => one.node === node);
  const field = elementNamed(term.node, "Blocks");
  const assignments = term.changes
    .filter(({ path }) => path.length === 1 && path[0] === "Blocks")
    .map(({ statement }) => statement);
  const guards = assignments.flatMap((statement) => nilGuardOf(statement) ?? []);

  const isEmpty =
    hasAllBlocks &&
    blockEntries.every(({ node }) => isMoved(node)) &&
    blockMap.changes.every(({ statement }) => isMoved(statement));
  if (!isEmpty || keepsMap) {
    // The guard makes the map for the blocks that are added later.
    const isGuarded = guards[0] && blockMap.changes.every(({ statement }) => statement.start > (guards[0]?.end ?? 0));
    const items = field?.value === blockMap.node ? elementsOf(field.value) : [];
    return field && isGuarded && items.length > 0 && items.every(({ node }) => isMoved(node)) ? [field.node] : [];
  }

  const setter = assignments.find((statement) => !nilGuardOf(statement)) ?? field?.node;
  const holders = hopsBetween(term, blockMap).map(({ holder }) => holder);
  const declarations = holders
    .filter((holder) => !isLocal(holder))
    .flatMap(({ parent }) => (parent?.parent?.type === "var_declaration" ? parent.parent : (parent ?? [])));
  return holders.every((holder) => isRemovable(module, holder))
    ? [...(setter ? [setter] : []), ...guards, ...declarations]
    : [];
}

function isRemovable(module: GoModule, holder: GoNode): boolean {
  const { parent, text } = holder;
  // A method may be there to satisfy an interface.
  const isInInterface = () => module.mentions(holder).some((name) => name.closest("interface_type"));
  if (parent?.type === "method_declaration") return !isExported(text) && !isInInterface();
  return (
    /^(function_declaration|var_spec|expression_list)$/.test(parent?.type ?? "") && parent?.fields("name").length !== 2
  );
}

/** The comments on and in an emptied map that belong to no entry. */
export function strayComments(emptied: GoNode, entries: readonly MapEntry[]): string[] {
  const taken = entries.map(({ node }) => removalOf(node));
  return commentsIn(emptied, removalOf(emptied))
    .filter((comment) => !taken.some((span) => encloses(span, comment)))
    .map((comment) => textOf(emptied.file, comment));
}
