// A local cannot have `depends_on`, and no plan shows that an ordering was lost. So it moves to what uses the value.
import { groupBy } from "../../../core/memo.ts";
import { locate } from "../../../core/source.ts";
import { listOf } from "../../../core/wording.ts";
import type { Expression } from "../../../hcl/syntax/ast.ts";
import { attributeOf } from "../../../hcl/syntax/query.ts";
import { unreadCallersOf } from "../../callers/outside.ts";
import { type BrokenFile, localOf, type Module, type PlacedBlock } from "../../module.ts";
import type { Project } from "../../project.ts";
import { ownerOf, type Reference, referencesFrom, referencesTo, referentsIn } from "../../references.ts";
import { argumentsInForce, declares, type View, viewsOf } from "../../views.ts";
import { addDependencies } from "../depends-on.ts";
import { typePrefixOf } from "../free-name.ts";
import { isDependency } from "../live-references.ts";
import type { FixWithCodes } from "../terraform-fix.ts";
import type { DataBlock, DataSourceSchema } from "./data-block.ts";
import type { LocalsWriter } from "./writer.ts";

/** Without those in an argument or a local that an override replaces. */
function referencesInForce(module: Module, owner: string): readonly Reference[] {
  return [...new Set(viewsOf(module).flatMap((view) => referencesInView(view, owner)))];
}

function referencesInView(module: View, owner: string): readonly Reference[] {
  const references = referencesFrom(module, owner);
  const overrides = module.definitions.get(owner)?.parts.filter(({ isOverride }) => isOverride) ?? [];
  return references.filter(({ attribute, blocks }) => {
    if (blocks[0]?.type === "locals") return localOf(module, attribute.name)?.attribute === attribute;
    const replacing = overrides.findLast(({ block }) => attributeOf(block.body, attribute.name));
    return blocks.length > 1 || !replacing || replacing.block === blocks[0];
  });
}

/** Everything that the references wait for. A module counts only as a whole: one output waits for little of it. */
function reach(
  module: Module,
  references: readonly Reference[],
  counts: (reference: Reference) => boolean = () => true,
): Set<string> {
  const found = new Set<string>();
  const visited = new Set<string>();
  const pending = [...references];
  for (let reference; (reference = pending.pop());) {
    if (!counts(reference)) continue;
    const { address, rest } = reference;
    if (!address.startsWith("module.") || rest.length === 0) found.add(address);
    if (!visited.has(address) && !address.startsWith("module.")) pending.push(...referencesInForce(module, address));
    visited.add(address);
  }
  return found;
}

function isManaged(module: Module, address: string): boolean {
  return module.definitions.has(address) && !/^(?:data|var|output|ephemeral)\./.test(address);
}

/** What `addresses` wait for, and whether any of it is a resource or a module, which may hold one. */
function upstreamOf(module: Module, addresses: readonly string[]): { hasResource: boolean; variables: string[] } {
  const direct = addresses.flatMap((address) => referencesInForce(module, address));
  const upstream = [...addresses, ...reach(module, direct)];
  const readsModule = (owner: string) =>
    referencesInForce(module, owner).some(({ address }) => address.startsWith("module."));
  return {
    hasResource: upstream.some((address) => isManaged(module, address) || readsModule(address)),
    variables: upstream.filter((address) => address.startsWith("var.")).map((address) => address.slice("var.".length)),
  };
}

/** Whether waiting for `address` can mean waiting for something to be created, for any caller. */
function leadsToResource({ project, module }: DataBlock<never>, address: string): boolean {
  const { hasResource, variables } = upstreamOf(module, [address]);
  return (
    hasResource ||
    (variables.length > 0 && project.possibleCallsTo(module).length + unreadCallersOf(project, module).length > 0)
  );
}

export function carriesOrdering(block: DataBlock<never>, node: Expression): boolean {
  return referentsIn(node).some(({ address }) => leadsToResource(block, address));
}

/** Whether the tree shows `addresses` waiting for a resource: here, through a variable, or by a call's `depends_on`. */
export function waitsForResource(
  project: Project,
  module: Module,
  addresses: readonly string[],
  callees: readonly Module[] = [],
): boolean {
  const { hasResource, variables } = upstreamOf(module, addresses);
  if (hasResource || callees.includes(module)) return hasResource;
  const mayWait = ({ text }: BrokenFile) => ["depends_on", ...variables].some((name) => text?.includes(name) ?? true);
  if (unreadCallersOf(project, module).some(mayWait)) return true;
  return project.possibleCallsTo(module).some(({ caller, definition }) => {
    const passed = [...variables, "depends_on"].flatMap((name) => argumentsInForce(definition, name));
    const upstream = passed.flatMap(({ attribute }) => referentsIn(attribute.value)).map(({ address }) => address);
    return waitsForResource(project, caller, upstream, [...callees, module]);
  });
}

/** What uses the value in the end, through any number of locals. */
export function consumersOf(module: Module, address: string): Reference[] {
  const consumers: Reference[] = [];
  const pending = new Set([address]);
  for (const current of pending) {
    for (const reference of referencesTo(module, current)) {
      if (reference.blocks[0]?.type === "locals") pending.add(ownerOf(reference));
      else if (reference.blocks[0]?.type !== "moved") consumers.push(reference);
    }
  }
  return consumers;
}

/** Has each consumer wait for what the block did and its locals do not: its `depends_on`, and values that are left out. */
export function keepOrdering(
  fix: FixWithCodes<"ordering-lost">,
  writers: readonly LocalsWriter[],
  schema: DataSourceSchema,
): void {
  if (!writers[0]) return;
  const { module, address } = writers[0].source;
  const views = viewsOf(module);
  const additions = views.flatMap((view) => {
    const last = view.definitions.get(address)?.parts.at(-1)?.block;
    const writer = writers.find(({ source }) => source.block === last);
    return (writer && missingDependencies(fix, view, writer, schema)) ?? [];
  });
  for (const [block, same] of groupBy(additions, ({ part }) => part.block)) {
    const missing = [...new Set(same.flatMap((addition) => addition.missing))];
    const [{ part, owner }] = same as [Addition];
    const readers = views.filter(({ definitions }) => definitions.get(owner)?.parts.some((one) => one.block === block));
    const absent = missing.find((other) => readers.some((view) => declares(module, other) && !declares(view, other)));
    if (absent)
      return fix.refuse("ordering-lost", `${owner} would have to wait for ${absent}, which is not always declared.`);
    fix.edit(addDependencies(part, missing)).note(`${owner} now depends on ${listOf(missing)} itself.`);
  }
}

interface Addition {
  readonly owner: string;
  readonly part: PlacedBlock;
  readonly missing: readonly string[];
}

function missingDependencies(
  fix: FixWithCodes<"ordering-lost">,
  module: View,
  writer: LocalsWriter,
  { map }: DataSourceSchema,
): Addition[] | undefined {
  const source = { ...writer.source, module };
  const { address } = source;
  const isInMap = ({ attribute, blocks }: Reference) =>
    map !== undefined && [attribute.name, blocks[1]?.type].includes(map);
  const own = referencesInForce(module, address);
  const referenced = own.some(isInMap) ? writer.referencedAddresses() : undefined;
  const dropped = own.filter((one) => isDependency(one) || (isInMap(one) && !referenced?.has(one.address)));
  if (dropped.length === 0) return [];

  // Another block of this type may be converted in the same round. Two blocks must not each leave an ordering to the
  // other, so neither relies on a `depends_on`, and one that drops values relies on no values.
  const dropsValues = dropped.some((reference) => isInMap(reference) && leadsToResource(source, reference.address));
  const mayGoToo = (reference: Reference) =>
    ownerOf(reference).startsWith(typePrefixOf(address)) &&
    (isDependency(reference) || (dropsValues && isInMap(reference)));
  const lasts = (reference: Reference) =>
    own.includes(reference) ? !dropped.includes(reference) : !mayGoToo(reference);
  const kept = reach(module, own, lasts);
  const lost = [...new Set(dropped.map((reference) => reference.address))].filter(
    (other) => !kept.has(other) && leadsToResource(source, other),
  );
  if (lost.length === 0) return [];

  const additions: Addition[] = [];
  for (const [owner, reference] of new Map(consumersOf(module, address).map((use) => [ownerOf(use), use]))) {
    const type = reference.blocks[0]?.type;
    const direct = referencesInForce(module, owner).filter((other) => type !== "module" || isDependency(other));
    const implied = reach(module, direct, lasts);
    const missing = lost.filter((other) => !implied.has(other));
    const definition = module.definitions.get(owner);
    if (missing.length === 0 || type === "check" || type === "variable") continue;
    if (!definition || (type !== "resource" && type !== "output")) {
      const message = `The block waits for ${listOf(missing)}, and ${owner} cannot be made to wait in its place without deferring reads.`;
      const related = [{ at: locate(reference.file, reference.node), message: `${owner} uses the text here.` }];
      return fix.refuse("ordering-lost", message, { related });
    }
    for (const part of definition.parts) if (!part.isOverride) additions.push({ owner, part, missing });
  }
  return additions;
}
