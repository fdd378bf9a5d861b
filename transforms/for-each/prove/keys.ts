// The keys that the instances of a group get, in every instance of its module.
import { entry } from "../../../lib/core/memo.ts";
import { denseText } from "../../../lib/hcl/edit/comments.ts";
import type { Call } from "../../../lib/hcl/syntax/ast.ts";
import { isNull } from "../../../lib/hcl/syntax/query.ts";
import { argumentOf } from "../../../lib/terraform/module.ts";
import { referentsIn } from "../../../lib/terraform/references.ts";
import { plainAddress } from "../../../lib/terraform/shapes.ts";
import { knownNumber } from "../../../lib/terraform/symbolic/amount.ts";
import { partsOf } from "../../../lib/terraform/symbolic/elements.ts";
import type { Instance } from "../../../lib/terraform/symbolic/instance.ts";
import { type KeyFault, keyFieldsOf, keysIn, SECRET_MARKS } from "../../../lib/terraform/symbolic/keys.ts";
import { hasMark, Mark, possibleValues, type SymbolicValue, truthOf } from "../../../lib/terraform/symbolic/value.ts";
import { constraintOf } from "../../../lib/terraform/type-constraints.ts";
import type { CountedBlock } from "../find/counted-blocks.ts";
import type { Group } from "../find/families.ts";
import { type NamedList, namedList } from "../find/named-list.ts";
import type { ForEachFix } from "../reasons.ts";
import { prefixesOf } from "../states/state.ts";
import { describeInstance, refuseKeys } from "./missing.ts";

/** How a group is keyed, and what its list is like in all instances. */
export interface Keying {
  readonly type: "list" | "set" | "map";
  /** The function that puts the entries in the order of the indices. */
  readonly order: string | undefined;
  /** The attribute of each entry that is its key. Undefined if the entry itself is. */
  readonly field: string | undefined;
  /** If the keys are the names of the references that the list holds. */
  readonly named: NamedList | undefined;
  readonly areStrings: boolean;
  readonly holdsSecret: boolean;
  /** The list may be null or fail while a switch is off, so it has to stay inside the conditional. */
  readonly needsGuard: boolean;
  /** In the order of the old indices. */
  keysAt(instance: Instance): readonly string[] | KeyFault;
}

/** Whether the block surely has no instances there. */
export function isOff(instance: Instance, { address, guards }: CountedBlock): boolean {
  if (!address.startsWith("action.") && !instance.module.definitions.has(address)) return true;
  return guards.some(
    ({ file, node, isNegated }) => knownNumber(truthOf(instance.evaluate(file, node))) === Number(isNegated),
  );
}

export function keyingOf(fix: ForEachFix, group: Group, instances: readonly Instance[]): Keying | undefined {
  const { list, blocks, reads } = group;
  const name = denseText(list.file, list.node);
  const values = instances.map((instance) => instance.evaluate(list.file, list.node));
  const lists = values.flatMap(possibleValues);
  const filled = lists.filter((one) => partsOfValue(one).length > 0);
  const [type = "list", otherType] = new Set(
    filled.map((one) => (one.type === "map" || one.type === "set" ? one.type : "list")),
  );
  if (otherType) return fix.refuse("keys-unfit", `${name} is a ${type} in one place and a ${otherType} in another.`);
  if (type === "map" && reads.some(({ through }) => !through))
    return fix.refuse("keys-unfit", `The keys of ${name} are the indices themselves.`);
  const [through, otherThrough] = new Set(reads.map((read) => read.through));
  const isReordered = type !== "map" && otherThrough === undefined && (through === "sort" || through === "tolist");
  const order = isReordered && reads.every((read) => read.through) ? through : type === "set" ? "tolist" : undefined;
  const ordered: Call | undefined =
    order === undefined
      ? undefined
      : { ...list.node, kind: "call", name: order, open: list.node.start, args: [list.node], expands: false };

  const attempts = keyFieldsOf(lists).map((field) => {
    const known = new Map<Instance, readonly string[] | KeyFault>();
    const keysAt = (instance: Instance) =>
      entry(known, instance, () => keysOfChoices(instance.evaluate(list.file, ordered ?? list.node), field));
    return { field, keysAt, named: undefined as NamedList | undefined };
  });
  const faultsOf = ({ keysAt }: Pick<Keying, "keysAt">) =>
    instances.flatMap((instance) => {
      const keys = keysAt(instance);
      return "kind" in keys && matters(keys, instance, group) ? [{ instance, fault: keys }] : [];
    });
  let chosen = attempts.find((attempt) => faultsOf(attempt).length === 0);
  const named = chosen || order !== undefined ? undefined : namedList(fix.project, group);
  if (named) chosen = { field: undefined, keysAt: () => named.keys, named };
  if (!chosen) {
    // The attribute that more evidence could make the key says what to do.
    const all = attempts.map(faultsOf);
    const faults = all.find((own) => own.every(({ fault }) => fault.kind === "unseen")) ?? all[0] ?? [];
    const worst = faults.find(({ fault }) => fault.kind !== "unseen") ?? faults[0];
    if (!worst) return fix.refuse("keys-unfit", `No attribute names the entries of ${name}.`);
    const { instance, fault } = worst;
    const subject = fault.subject === "the list" ? name : `${fault.subject} of ${name}`;
    return refuseKeys(fix, instance, fault, subject, { instance, node: list.node });
  }
  // Splitting a default of "" gives one empty entry.
  if (filled.every(({ items }) => items?.length === 1 && items[0]?.constant === ""))
    return fix.refuse("keys-unfit", `${name} never has an entry that would show its keys.`);
  checkGuards(fix, blocks, instances);

  const entries = filled.flatMap(partsOfValue);
  const variable = group.module.definitions.get(plainAddress(list.node) ?? "");
  const fallback = argumentOf(variable, "default")?.attribute.value;
  const sources = new Set(referentsIn(list.node).map(({ address }) => address));
  const needsGuard =
    (fallback !== undefined && isNull(fallback)) ||
    lists.some(({ items, fields }) => !items && !fields) ||
    blocks.some(
      ({ guards }) =>
        guards.length > 1 || guards.some(({ node }) => referentsIn(node).some(({ address }) => sources.has(address))),
    );
  const hasOneType =
    /^(?:list|set)$/.test(constraintOf(variable).type) || filled.every((one) => haveOneType(partsOfValue(one)));
  if (needsGuard && blocks.some(({ guards }) => guards.length > 0) && type === "list" && !named && !hasOneType)
    return fix.refuse(
      "needs-count",
      `${name} has to stay behind its switch, and a conditional would convert its entries to one type.`,
    );
  return {
    ...chosen,
    type: named ? "map" : type,
    order,
    areStrings: entries.every((one) => one.type === "string"),
    holdsSecret: lists.some((one) => hasMark(one, Mark.holdsSecret | Mark.mayHoldSecret)),
    needsGuard,
  };
}

/** One set of moves serves all that the list may be if each is the start of the longest. */
function keysOfChoices(value: SymbolicValue, field: string | undefined): string[] | KeyFault {
  const lists = possibleValues(value).filter(({ type }) => type !== "error");
  const all = (lists.length > 0 ? lists : [value]).map((list) => keysIn(list, field));
  const faults = all.filter((keys) => "kind" in keys);
  const fault = faults.find(({ kind }) => kind !== "unseen") ?? faults[0];
  if (fault) return fault;
  const sequences = all.filter((keys) => Array.isArray(keys));
  const longest = sequences.reduce((a, b) => (b.length > a.length ? b : a));
  if (sequences.every((keys) => keys.every((key, index) => key === longest[index]))) return longest;
  return { kind: "unseen", subject: "the list", cause: "is one of several lists that differ at an index" };
}

/** A test starts without a state, and what is switched off has none. But both have to plan. */
function matters({ kind }: KeyFault, instance: Instance, { blocks, list }: Group): boolean {
  const isIdle = blocks.every((block) => isOff(instance, block)) || prefixesOf(instance, instance.top)?.length === 0;
  const isTest = instance.top.origin.kind === "test";
  if (kind === "sensitive") return true;
  if (kind === "unknown") return !isTest && !(isIdle && instance.evaluate(list.file, list.node).type === "error");
  return !isIdle && !(isTest && kind === "unseen");
}

/** `count` takes a sensitive number, but `for_each` takes nothing that is sensitive. */
function checkGuards(fix: ForEachFix, blocks: readonly CountedBlock[], instances: readonly Instance[]): void {
  for (const { address, guards } of blocks) {
    for (const instance of instances) {
      for (const { file, node } of guards) {
        const value = instance.evaluate(file, node);
        const subject = `the switch of ${address}`;
        if (hasMark(value, SECRET_MARKS))
          return fix.refuse(
            "keys-sensitive",
            `The switch of ${address} ${hasMark(value, Mark.sensitive) ? "is" : "may be"} sensitive${describeInstance(instance)}.`,
          );
        if (instance.top.origin.kind === "unseen" && !value.isKnown)
          return refuseKeys(fix, instance, { kind: "unknown", cause: "may be sensitive" }, subject, { instance, node });
      }
    }
  }
}

function haveOneType(values: readonly SymbolicValue[]): boolean {
  const typeOf = (value: SymbolicValue): string =>
    JSON.stringify([value.type, [...(value.fields?.keys() ?? [])]]) + partsOfValue(value).map(typeOf).join();
  const [type = "", other] = new Set(values.map(typeOf));
  return other === undefined && !type.includes('"any"');
}

function partsOfValue(value: SymbolicValue): readonly SymbolicValue[] {
  return partsOf(value) ?? [];
}
