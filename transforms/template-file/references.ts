// Points every reference to a data source at the locals that replace it.
import type { ForExpression } from "../../lib/hcl/syntax/ast.ts";
import { replaceCode } from "../../lib/hcl/edit/layout.ts";
import { stringValue } from "../../lib/hcl/syntax/query.ts";
import { groupBy, mapPer, entry } from "../../lib/core/memo.ts";
import { type Edit, encloses, insert, replace, textOf } from "../../lib/core/source.ts";
import type { Module } from "../../lib/terraform/module.ts";
import type { Project } from "../../lib/terraform/project.ts";
import { type Reference, referencesInBlock, referencesTo } from "../../lib/terraform/references.ts";
import { testsOf } from "../../lib/terraform/tests.ts";
import { type Read, readsOf } from "./uses.ts";
import type { Repetition } from "./writer.ts";

/** Which local a reference is pointed at. `object` has all five attributes, for what cannot be followed. */
export type Stand = "rendered" | "template" | "vars" | "object";

export interface PlannedReference {
  readonly reference: Reference;
  readonly stand: Stand;
  readonly reads: readonly Read[];
  readonly repetition: Repetition;
}

const testReferences = mapPer<Project, Module, Map<string, Reference[]>>();

export function referencesInTests(project: Project, module: Module, address: string): readonly Reference[] {
  const byAddress = entry(testReferences(project), module, () =>
    groupBy(
      testsOf(project, module).blocks.flatMap(({ file, block }) => referencesInBlock(file, block)),
      (reference) => reference.address,
    ),
  );
  return byAddress.get(address) ?? [];
}

/** In the module and its tests. A stale `moved` block is harmless, and could not name a local. */
export function liveReferences(project: Project, module: Module, address: string): Reference[] {
  return [...referencesTo(module, address), ...referencesInTests(project, module, address)].filter(
    ({ blocks }) => blocks[0]?.type !== "moved",
  );
}

export function isDependency({ attribute, blocks }: Reference): boolean {
  return attribute.name === "depends_on" && blocks.at(-1)?.type !== "locals";
}

export function planReference(module: Module, reference: Reference, repetition: Repetition): PlannedReference {
  const reads = isDependency(reference) ? [] : readsOf(module, reference, repetition);
  const stands = new Set(reads?.map(({ name }) => (name === "id" ? "rendered" : name)));
  const [stand = "rendered"] = stands;
  const isSimple = reads && stands.size <= 1 && (stand === "rendered" || stand === "template" || stand === "vars");
  return isSimple ? { reference, repetition, stand, reads } : { reference, repetition, stand: "object", reads: [] };
}

export function referenceEdits(planned: PlannedReference, local: string): Edit[] {
  const { reference, reads } = planned;
  const { file, node, span, attribute } = reference;
  if (isDependency(reference)) {
    const quoted =
      attribute.value.kind === "tuple"
        ? attribute.value.items.find((item) => stringValue(item) && encloses(item, node))
        : undefined;
    return [replace(file, quoted ?? node, local)];
  }
  const loop = idleLoop(planned);
  if (loop) return [replace(file, loop, planned.repetition === "for_each" && !loop.key ? `values(${local})` : local)];

  const edits = [replace(file, span, local), ...reads.flatMap((read) => readEdits(reference, read))];
  // One text for what starts at one place, since the engine cannot order two insertions.
  return [...groupBy(edits, ({ start }) => start).values()].map((same) => ({
    ...(same.find(({ start, end }) => end > start) ?? same[0]),
    text: same
      .toSorted((a, b) => a.end - b.end)
      .map(({ text }) => text)
      .join(""),
  })) as Edit[];
}

/** A loop such as `[for t in data.template_file.x : t.rendered]`, which would be left with nothing to do. */
function idleLoop({ reference, reads, repetition }: PlannedReference): ForExpression | undefined {
  const loop = reference.visit.parent?.node;
  const [read, other] = reads;
  if (loop?.kind !== "for" || loop.collection !== reference.node || reference.rest.length > 0) return undefined;
  if (!read || other || read.name === "id" || loop.condition || loop.grouped) return undefined;
  const { key, value, symbols } = loop;
  const onlyPicks = value === read.visit.node && value.kind === "traversal" && value.steps.length === 1;
  const keepsKeys = repetition === "for_each" && key?.kind === "variable" && key.name === symbols.at(-2)?.name;
  return onlyPicks && (!key || keepsKeys) ? loop : undefined;
}

function readEdits({ file, rest }: Reference, { name, visit, step, splat, slip }: Read): Edit[] {
  const { node } = visit;
  const start = splat?.step.start ?? (typeof slip === "object" ? slip.extraIndex.start : step.start);
  let [before, after] = ["", slip === "missing-index" ? "[0]" : ""];
  if (name === "id" && splat && !splat.wrapsOne) [before, after] = ["[for text in ", " : sha256(text)]"];
  else if (name === "id") [before, after] = ["sha256(", `${after})`];
  if (splat?.wrapsOne) [before, after] = [`[${before}`, `${after}]`];

  const [first, second] = rest;
  const dottedIndex =
    first?.kind === "index" && first.dotted && second?.start === start && node.start < first.start
      ? [replaceCode(file, first, `[${textOf(file, first.key)}]`)]
      : [];
  return [
    ...(before === "" ? [] : [insert(file, node.start, before)]),
    ...dottedIndex,
    replace(file, { start, end: step.end }, after),
  ];
}
