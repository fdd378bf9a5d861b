// A local cannot have `depends_on`, and no plan shows that an ordering was lost. So it moves to what uses the text.
import type { Expression } from "../../lib/hcl/ast.ts";
import { appendJsonProperty, appendToBlock, isMultiline, startsLine } from "../../lib/hcl/layout.ts";
import { attributeOf, stringValue } from "../../lib/hcl/query.ts";
import { type Edit, indentAt, insert, lineEndAt, lineStart, locate } from "../../lib/source.ts";
import type { Definition, Module } from "../../lib/terraform/module.ts";
import { ownerOf, type Reference, referencesFrom, referencesTo, referentsIn } from "../../lib/terraform/references.ts";
import { listOf } from "../../lib/wording.ts";
import { isDependency } from "./references.ts";
import type { Refusal } from "./refusal.ts";
import type { Site } from "./site.ts";

/** Everything that the references wait for. A module counts only as a whole: one output waits for little of it. */
function reach(module: Module, references: readonly Reference[], except?: string): Set<string> {
  const found = new Set<string>();
  const visited = new Set([except]);
  for (const pending = [...references]; pending.length > 0;) {
    const { address, rest } = pending.pop() as Reference;
    if (address === except) continue;
    if (!address.startsWith("module.") || rest.length === 0) found.add(address);
    if (!visited.has(address) && !address.startsWith("module.")) pending.push(...referencesFrom(module, address));
    visited.add(address);
  }
  return found;
}

function isManaged(module: Module, address: string): boolean {
  return module.definitions.has(address) && !/^(?:data|var|output|ephemeral)\./.test(address);
}

/** Whether waiting for `address` can mean waiting for something to be created. */
function leadsToResource({ project, module }: Site, address: string): boolean {
  const upstream = [address, ...reach(module, referencesFrom(module, address))];
  const mayBePassedOne = project.callsTo(module).length > 0;
  const readsModule = (owner: string) =>
    referencesFrom(module, owner).some((reference) => reference.address.startsWith("module."));
  return upstream.some(
    (other) => isManaged(module, other) || readsModule(other) || (mayBePassedOne && other.startsWith("var.")),
  );
}

export function carriesOrdering(site: Site, node: Expression): boolean {
  return referentsIn(node).some(({ address }) => leadsToResource(site, address));
}

export function waitsForResource(site: Site): boolean {
  return leadsToResource(site, site.address);
}

/** What uses the text in the end, through any number of locals. */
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

export function orderingEdits(site: Site, dropsVars: boolean): { edits: Edit[]; notes: string[] } | Refusal {
  const { module, address } = site;
  const own = referencesFrom(module, address);
  const isLost = (reference: Reference) =>
    isDependency(reference) || (dropsVars && [reference.attribute.name, reference.blocks[1]?.type].includes("vars"));
  const result = { edits: [] as Edit[], notes: [] as string[] };
  const candidates = new Set(own.filter(isLost).map((reference) => reference.address));
  if (candidates.size === 0) return result;

  const kept = reach(
    module,
    own.filter((reference) => !isLost(reference)),
  );
  const lost = [...candidates].filter((other) => !kept.has(other) && leadsToResource(site, other));
  const consumers = new Map(
    lost.length === 0 ? [] : consumersOf(module, address).map((reference) => [ownerOf(reference), reference]),
  );
  for (const [owner, reference] of consumers) {
    const type = reference.blocks[0]?.type;
    const direct = referencesFrom(module, owner).filter((other) => type !== "module" || isDependency(other));
    const implied = reach(module, direct, address);
    const missing = lost.filter((other) => !implied.has(other));
    const definition = module.definitions.get(owner);
    if (missing.length === 0 || type === "check" || type === "variable") continue;
    if (!definition || (type !== "resource" && type !== "output")) {
      return {
        code: "ordering-lost",
        message: `The block waits for ${listOf(missing)}, and ${owner} cannot be made to wait in its place without deferring reads.`,
        related: [{ at: locate(reference.file, reference.node), message: `${owner} uses the text here.` }],
      };
    }
    result.edits.push(...addDependencies(definition, missing));
    result.notes.push(`${owner} now depends on ${listOf(missing)} itself.`);
  }
  return result;
}

function addDependencies({ parts: [{ file, block }] }: Definition, addresses: readonly string[]): Edit[] {
  const { text } = file;
  const list = attributeOf(block.body, "depends_on")?.value;
  const isQuoted =
    file.syntax === "json" ||
    (list?.kind === "tuple" && list.items.length > 0 && list.items.every((item) => stringValue(item)));
  const items = addresses.map((address) => (isQuoted ? `"${address}"` : address));
  if (list?.kind !== "tuple") {
    const value = `[${items.join(", ")}]`;
    return file.syntax === "json"
      ? [appendJsonProperty(file, block.body, "depends_on", value)]
      : appendToBlock(file, block, ["", `depends_on = ${value}`]);
  }
  const last = list.items.at(-1);
  if (!last) return [insert(file, list.start + 1, items.join(", "))];
  const end = last.end + Number(file.syntax === "json" && text[last.end] === '"');
  if (file.syntax === "json" || !isMultiline(text, list) || !startsLine(text, list.end - 1))
    return [insert(file, end, `, ${items.join(", ")}`)];
  const hasComma = /^\s*,/.test(text.slice(end, list.end));
  const lines = items.map((item) => `${indentAt(text, last.start)}${item},${lineEndAt(text, end)}`);
  return [...(hasComma ? [] : [insert(file, end, ",")]), insert(file, lineStart(text, list.end - 1), lines.join(""))];
}
