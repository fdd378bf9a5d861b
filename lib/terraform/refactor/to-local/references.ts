// Points every reference to a data source at the locals that replace it.
import { groupBy } from "../../../core/memo.ts";
import { type Edit, encloses, insert, replace, textOf } from "../../../core/source.ts";
import { replaceCode } from "../../../hcl/edit/layout.ts";
import type { ForExpression } from "../../../hcl/syntax/ast.ts";
import { stringValue } from "../../../hcl/syntax/query.ts";
import type { Visit } from "../../../hcl/syntax/walk.ts";
import type { Module } from "../../module.ts";
import type { Reference } from "../../references.ts";
import { type Read, readsOf, type Repetition, repetitionOf } from "../attribute-reads.ts";
import { isDependency } from "../live-references.ts";
import { keyParentheses, unquoteAround } from "../quotes.ts";
import type { DataBlock, DataSourceSchema } from "./data-block.ts";
import { type InstanceRead, instanceReadOf, isSameWhenOff } from "./switches.ts";

/** A read of an attribute, with the function that gives the attribute from its local. */
type LocalRead = Read & { readonly call?: string };

export interface PlannedReference {
  readonly reference: Reference;
  /** That of the local which the reference is pointed at. */
  readonly role: string;
  readonly reads: readonly LocalRead[];
  /** What the local can replace whole, if it holds one instance and no tuple. */
  readonly instance?: InstanceRead | undefined;
}

export function planReference(module: Module, reference: Reference, schema: DataSourceSchema): PlannedReference {
  const reads = readsOf(module, reference)?.map((read) => ({
    ...read,
    role: "object",
    ...schema.attributes.get(read.name),
  }));
  const [role = schema.mainRole, other] = new Set(reads?.map((read) => read.role));
  const isCalledInSplat = reads?.some(({ call, splat }) => call && splat?.goesOn);
  if (!reads || other || role === "object" || isCalledInSplat) return { reference, role: "object", reads: [] };
  const [read] = reads;
  const instance = read && instanceReadOf(reference, read);
  const takesFallback = schema.isText && role === schema.mainRole && !read?.call;
  return { reference, role, reads, instance: instance?.fallback === undefined || takesFallback ? instance : undefined };
}

/** `isSwitch`: the block has a count, and the local holds its one instance. */
export function referenceEdits(
  { project, module, args }: DataBlock<never>,
  planned: PlannedReference,
  local: string,
  isSwitch: boolean,
): Edit[] {
  const { reference, reads, instance } = planned;
  const { file, node, span, attribute } = reference;
  const unquoted = (visit: Visit) => unquoteAround(project, module, file, visit);
  const repetition = repetitionOf(args);
  if (isDependency(reference)) {
    const quoted =
      attribute.value.kind === "tuple"
        ? attribute.value.items.find((item) => stringValue(item) && encloses(item, node))
        : undefined;
    return [replace(file, quoted ?? node, local)];
  }
  const isOnlyOne =
    reads[0]?.splat?.wrapsOne && (!instance?.mayMiss || isSameWhenOff(project, module, reference, instance));
  if (instance && (isSwitch || isOnlyOne)) {
    const { visit, end = visit.node.end } = instance;
    const call = reads[0]?.call;
    const whole = replace(file, { start: visit.node.start, end }, call ? `${call}(${local})` : local);
    return [...joined([whole, ...keyParentheses(file, visit)]), ...unquoted(visit)];
  }
  const loop = idleLoop(planned, repetition);
  if (loop) {
    const code = repetition === "for_each" && !loop.key ? `values(${local})` : local;
    return [replace(file, loop, code), ...unquoted(reference.visit)];
  }

  const edits = [replace(file, span, local), ...reads.flatMap((read) => readEdits(reference, read))];
  return [...joined([...keyParentheses(file, reference.visit), ...edits]), ...unquoted(reference.visit)];
}

/** One text for what starts at one place, since the engine cannot order two insertions. */
function joined(edits: readonly Edit[]): Edit[] {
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
