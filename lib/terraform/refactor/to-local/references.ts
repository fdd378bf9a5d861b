// Points every reference to a data source at the locals that replace it.
import { groupBy } from "../../../core/memo.ts";
import { type Edit, encloses, insert, replace, textOf } from "../../../core/source.ts";
import { replaceCode } from "../../../hcl/edit/layout.ts";
import type { ForExpression } from "../../../hcl/syntax/ast.ts";
import { stringValue } from "../../../hcl/syntax/query.ts";
import type { Module } from "../../module.ts";
import type { Reference } from "../../references.ts";
import { type Read, readsOf, type Repetition } from "../attribute-reads.ts";
import { isDependency } from "../live-references.ts";
import type { DataSourceSchema } from "./data-block.ts";

/** A read of an attribute, with the function that gives the attribute from its local. */
type LocalRead = Read & { readonly call?: string };

export interface PlannedReference {
  readonly reference: Reference;
  /** That of the local which the reference is pointed at. */
  readonly role: string;
  readonly reads: readonly LocalRead[];
}

export function planReference(module: Module, reference: Reference, schema: DataSourceSchema): PlannedReference {
  const reads = readsOf(module, reference)?.map((read) => ({
    ...read,
    role: "object",
    ...schema.attributes.get(read.name),
  }));
  const [role = schema.mainRole, other] = new Set(reads?.map((read) => read.role));
  const isCalledInSplat = reads?.some(({ call, splat }) => call && splat?.goesOn);
  return reads && !other && role !== "object" && !isCalledInSplat
    ? { reference, role, reads }
    : { reference, role: "object", reads: [] };
}

export function referenceEdits(planned: PlannedReference, local: string, repetition: Repetition): Edit[] {
  const { reference, reads } = planned;
  const { file, node, span, attribute } = reference;
  if (isDependency(reference)) {
    const quoted =
      attribute.value.kind === "tuple"
        ? attribute.value.items.find((item) => stringValue(item) && encloses(item, node))
        : undefined;
    return [replace(file, quoted ?? node, local)];
  }
  const loop = idleLoop(planned, repetition);
  if (loop) return [replace(file, loop, repetition === "for_each" && !loop.key ? `values(${local})` : local)];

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

/** A loop such as `[for t in data.type.x : t.attribute]`, which would be left with nothing to do. */
function idleLoop({ reference, reads }: PlannedReference, repetition: Repetition): ForExpression | undefined {
  const loop = reference.visit.parent?.node;
  const [read, other] = reads;
  if (loop?.kind !== "for" || loop.collection !== reference.node || reference.rest.length > 0) return undefined;
  if (!read || other || read.call || loop.condition || loop.grouped) return undefined;
  const { key, value, symbols } = loop;
  const onlyPicks = value === read.visit.node && value.kind === "traversal" && value.steps.length === 1;
  const keepsKeys = repetition === "for_each" && key?.kind === "variable" && key.name === symbols.at(-2)?.name;
  return onlyPicks && (!key || keepsKeys) ? loop : undefined;
}

function readEdits({ file, rest }: Reference, { call, visit, step, splat, legacyIndex }: LocalRead): Edit[] {
  if (splat?.goesOn) return [replace(file, step, "")];
  const { node } = visit;
  const start = splat?.step.start ?? (typeof legacyIndex === "object" ? legacyIndex.extra.start : step.start);
  let [before, after] = ["", legacyIndex === "missing" ? "[0]" : ""];
  if (call && splat && !splat.wrapsOne) [before, after] = ["[for text in ", ` : ${call}(text)]`];
  else if (call) [before, after] = [`${call}(`, `${after})`];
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
