// The blocks that have one instance for each entry of the list, and what keeps them from `for_each`.
import type { Attribute, Expression } from "../../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import { attributeOf, leadingNames, stringValue, unwrap } from "../../../lib/hcl/syntax/query.ts";
import { isName } from "../../../lib/hcl/syntax/scanner.ts";
import { nameOfItem, unknownItemsOf } from "../../../lib/terraform/language.ts";
import { argumentOf, type Definition } from "../../../lib/terraform/module.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import { ownerOf, type Reference, referencesFrom, referencesTo } from "../../../lib/terraform/references.ts";
import type { Pair } from "../find/candidates.ts";
import { isCountIndex, isInCount, localAt } from "../find/syntax.ts";
import { numberAt, type Use } from "../find/uses.ts";

/** When a block has any instances: always, if `condition` holds or fails, or if the number `condition` is above zero. */
export interface Guard {
  readonly file: Document;
  readonly condition: Expression;
  readonly test: "holds" | "fails" | "positive";
}

export interface CountedBlock {
  readonly definition: Definition;
  readonly file: Document;
  readonly count: Attribute;
  readonly guard: Guard | undefined;
}

/** A count that goes through more locals than this is left to `length`. */
const MAX_LOCALS = 8;

/** The blocks whose count is the variable, bare or behind a switch. `others` have a count that is computed from it. */
export function countedBlocks(pair: Pair, uses: readonly Use[]): { blocks: CountedBlock[]; others: string[] } {
  const { module } = pair;
  const lengths = new Set(uses.map(({ visit }) => visit.node));
  const references = new Set(uses.map(({ reference }) => reference));
  for (const reference of references) {
    if (reference.blocks[0]?.type !== "locals") continue;
    for (const next of referencesTo(module, ownerOf(reference))) references.add(next);
  }

  /** Undefined if the expression is not the length or zero. */
  const shapeOf = (file: Document, written: Expression, depth: number): { guard: Guard | undefined } | undefined => {
    const node = unwrap(written);
    if (lengths.has(node)) return { guard: undefined };
    const local = depth < MAX_LOCALS ? localAt(module, node) : undefined;
    const inner = local && shapeOf(local.file, local.attribute.value, depth + 1);
    if (inner) return inner.guard ? { guard: { file, condition: node, test: "positive" } } : inner;
    if (node.kind !== "conditional") return undefined;
    const test = numberAt(node.whenFalse) === 0 ? "holds" : numberAt(node.whenTrue) === 0 ? "fails" : undefined;
    const branch = test && shapeOf(file, test === "holds" ? node.whenTrue : node.whenFalse, depth);
    return branch && !branch.guard ? { guard: { file, condition: node.condition, test } } : undefined;
  };

  const blocks: CountedBlock[] = [];
  const others: string[] = [];
  for (const address of new Set([...references].filter(isInCount).map(ownerOf))) {
    const definition = module.definitions.get(address);
    const count = definition && argumentOf(definition, "count");
    const shape = count && shapeOf(count.file, count.attribute.value, 0);
    if (shape) blocks.push({ definition, file: count.file, count: count.attribute, guard: shape.guard });
    else others.push(address);
  }
  return { blocks, others };
}

/** Why a block cannot change to `for_each` along with the others of `addresses`. */
export function whyCountStays(
  project: Project,
  pair: Pair,
  { definition, file }: CountedBlock,
  addresses: ReadonlySet<string>,
): string | undefined {
  const { module } = pair;
  const { address } = definition;
  const [incoming, outgoing] = [referencesTo(module, address), referencesFrom(module, address)];
  if (!definition.parts[0].block.labels.every(({ value }) => isName(value)))
    return `a label of ${address} is no valid name`;
  if (argumentOf(definition, "for_each")) return `${address} has a for_each already`;
  if (definition.parts.length > 1)
    return `${address} is ${definition.parts.some(({ isOverride }) => isOverride) ? "overridden" : "declared twice"}`;
  const [unknown] = unknownItemsOf(definition.parts[0].block);
  if (unknown) return `the meaning of ${nameOfItem(unknown)} in ${address} is not known`;
  if (file.syntax === "json" || incoming.some((reference) => reference.file.syntax === "json"))
    return `${address} is used in JSON syntax`;
  if (incoming.some((reference) => project.modulesHolding(reference.file).length > 1))
    return `${address} is used in a shared file`;
  if (address.startsWith("module.")) {
    const callee = project.calleeOf(project.callAt(module, address));
    const hasOwnInstances = callee?.blocks.some(
      ({ block }) => block.type === "module" || attributeOf(block.body, "count"),
    );
    if (hasOwnInstances ?? true) return `the module that ${address} calls may have instances of its own to move`;
  }

  const indices = outgoing.filter((reference) => reference.address === "count.index");
  if (indices.some(runsOnDestroy)) return `a destroy provisioner of ${address} uses count.index`;
  const isAtOwnIndex = ({ rest }: Reference) => isCountIndex(rest[0]);
  const isSibling = (reference: Reference) =>
    addresses.has(reference.address) && addresses.has(ownerOf(reference)) && isAtOwnIndex(reference);
  const isStatic = ({ attribute }: Reference) =>
    attribute.name === "replace_triggered_by" || attribute.name === "depends_on";
  const indexed = [...incoming.filter(({ rest }) => rest[0]?.kind === "index"), ...outgoing.filter(isAtOwnIndex)].find(
    (reference) => isStatic(reference) && !isSibling(reference),
  );
  return (
    indexed && `${indexed.attribute.name} in ${ownerOf(indexed)} picks an instance of ${indexed.address} by its index`
  );
}

/** A `connection` block of the resource also serves its destroy provisioners. */
function runsOnDestroy({ blocks: [resource, inner] }: Reference): boolean {
  const provisioners = inner?.type === "connection" ? (resource?.body.items ?? []) : inner ? [inner] : [];
  return provisioners.some((item) => {
    const when =
      item.kind === "block" && item.type === "provisioner" ? attributeOf(item.body, "when")?.value : undefined;
    return when !== undefined && (stringValue(when) ?? leadingNames(when)[0]) === "destroy";
  });
}
