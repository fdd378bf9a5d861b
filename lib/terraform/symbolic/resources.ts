// What is known of a resource's instances and attributes before it exists.
import { attributeOf, blocksOf } from "../../hcl/syntax/query.ts";
import type { Definition } from "../module.ts";
import { isSensitiveAttribute } from "../sensitive-attributes.ts";
import { knownNumber, not, ZERO } from "./amount.ts";
import { anyEntry, entriesOf, type Entry } from "./elements.ts";
import { identify } from "./identity.ts";
import { toSet } from "./types.ts";
import {
  amountOf,
  collection,
  type Constant,
  constant,
  lengthOf,
  listFrom,
  mapFrom,
  Mark,
  marked,
  NULL,
  opaque,
  opaqueElement,
  possibleValues,
  SENSITIVE,
  spread,
  truthOf,
  type SymbolicValue,
} from "./value.ts";

/** One instance of a block, or one that stands for all of them. */
export interface Repetition {
  /** Undefined without `count` and `for_each`. It is a constant only if the code fixes the instances. */
  readonly key: SymbolicValue | undefined;
  /** The keys of all instances that it may stand for, unless the code leaves them open. */
  readonly possibleKeys?: () => readonly Constant[] | undefined;
  /** `count` or `each`. */
  readonly symbols: ReadonlyMap<string, SymbolicValue>;
}

/** How a block is repeated. */
export interface Expansion {
  /** Never empty: a block with no instance today has one that stands for those it may get. */
  readonly repetitions: readonly Repetition[];
  /** The value of the block's address, given that of each repetition. */
  assemble(values: readonly SymbolicValue[]): SymbolicValue;
}

const MAX_INSTANCES = 1000;

export function expand(id: string, count: SymbolicValue | undefined, forEach: SymbolicValue | undefined): Expansion {
  const any = (values: readonly SymbolicValue[]) => values[0] ?? opaque(id, false);
  if (count) {
    const length = amountOf(count);
    const fixed = knownNumber(length) ?? 0;
    const isListed = fixed > 0 && fixed <= MAX_INSTANCES;
    const keys = isListed
      ? Array.from({ length: fixed }, (_, index) => constant(index))
      : [opaqueElement(id, true, "number")];
    return {
      repetitions: keys.map((key) => ({
        key,
        possibleKeys: () => (key.constant === undefined ? possibleIndices(count) : [key.constant]),
        symbols: new Map([["count", mapFrom([["index", key]])]]),
      })),
      assemble: (values) => (isListed ? listFrom(values) : collection(id, "list", length, any(values))),
    };
  }
  if (!forEach) return { repetitions: [{ key: undefined, symbols: new Map() }], assemble: any };

  const listed = entriesOf(forEach) ?? [];
  const isListed = listed.length > 0 && listed.every(([key]) => key.constant !== undefined);
  const entries: Entry[] = isListed ? listed : [anyEntry(forEach, id)];
  return {
    repetitions: entries.map(([key, value]) => ({
      key,
      possibleKeys: () => (isListed ? [String(key.constant)] : possibleNames(forEach)),
      symbols: new Map([["each", mapFrom(Object.entries({ key, value }))]]),
    })),
    assemble: (values) =>
      isListed
        ? mapFrom(values.map((value, index) => [String(entries[index]?.[0].constant), value]))
        : collection(id, "map", lengthOf(forEach), any(values)),
  };
}

function possibleIndices(count: SymbolicValue): number[] | undefined {
  const length = Math.max(...possibleValues(count).map((one) => knownNumber(amountOf(one)) ?? Infinity));
  return length <= MAX_INSTANCES ? Array.from({ length }, (_, index) => index) : undefined;
}

function possibleNames(forEach: SymbolicValue): string[] | undefined {
  const keys = possibleValues(forEach).flatMap((one) => entriesOf(one)?.map(([key]) => key.constant) ?? [undefined]);
  return keys.includes(undefined) ? undefined : [...new Set(keys.map(String))];
}

/** A block that is not enabled is null. */
export function switched(expansion: Expansion, enabled: SymbolicValue): Expansion {
  const nullness = not(truthOf(enabled));
  return {
    ...expansion,
    assemble: (values) => (knownNumber(nullness) === 1 ? NULL : { ...expansion.assemble(values), nullness }),
  };
}

/** Providers that plan an argument exactly as it is written, and have no sets. */
export const VERBATIM = /^(?:terraform_data|null_resource|random_\w+)\./;

/** Attributes that are strings in any provider, and so are no lists to `flatten`. */
const TEXT_ATTRIBUTE =
  /(?:^|_)(?:id|arn|name|fqdn|url|email|hex|dec|self_link|rendered|cidr_block|(?:private|public)_(?:ip|dns))$|^b64_/;

/** What `terraform_data` says of its `output` before it exists: no more than that a scalar stays one. */
export function outputValue(output: SymbolicValue, input: SymbolicValue | undefined): SymbolicValue {
  const isScalar = input?.type === "string" || input?.type === "number" || input?.type === "bool";
  return isScalar ? { ...output, type: input.type } : output;
}

/** `configured` is the value of the argument of that name, if the block sets it. */
export function attributeValue(
  owner: string,
  resource: Definition,
  name: string,
  configured: SymbolicValue | undefined,
): SymbolicValue {
  const { address } = resource;
  const type = address.slice(0, address.lastIndexOf("."));
  const marks =
    (isSensitiveAttribute(type, name) ? SENSITIVE : 0) |
    (address.startsWith("ephemeral.") ? Mark.ephemeral : 0) |
    spread(configured?.marks ?? 0);
  const id = identify("at", [owner, name]);
  const isText = TEXT_ATTRIBUTE.test(name) || (name === "result" && /^random_(?!shuffle)/.test(type));
  const unknown = opaque(id, false, isText || configured?.type === "string" ? "string" : "any", marks);
  if (!configured || configured.type === "null" || mayIgnoreChanges(resource)) return unknown;
  if (VERBATIM.test(address)) return marked(configured, marks & ~Mark.followsInstances);

  // Elsewhere a list may really be a set, which keeps neither duplicates nor order.
  const length = configured.items && configured.isLiteral ? lengthOf(toSet(configured)) : undefined;
  const isCertain = length && knownNumber(length) === configured.items?.length && !address.startsWith("data.");
  return isCertain ? { ...unknown, length, nullness: ZERO } : unknown;
}

export function mayIgnoreChanges({ parts }: Definition): boolean {
  return parts
    .flatMap(({ block }) => blocksOf(block.body, "lifecycle"))
    .some(({ body }) => attributeOf(body, "ignore_changes"));
}
