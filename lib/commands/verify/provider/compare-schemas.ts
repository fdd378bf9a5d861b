// Compares two schemas from `terraform providers schema -json`. All must be equal, but that a computed-only block
// may have become a computed attribute of its type.
import { isDeepStrictEqual } from "node:util";
import { childrenOf, entriesOf, isObject, itemsOf, member, stringIn } from "../../../core/json.ts";
import type { AttributeDifference } from "../compare.ts";

export interface Conversion {
  /** Such as `demo_cluster` or `data.demo_cluster`. */
  readonly address: string;
  /** Such as `rules.status`. */
  readonly path: string;
  /** The block's nesting mode, and the attribute's. */
  readonly from: string;
  readonly to: string;
  /** A `typed` attribute has no descriptions for its children, and is sensitive only as a whole. */
  readonly form: "nested" | "typed";
}

export interface SchemaDifference extends AttributeDifference {
  readonly address: string;
}

export interface SchemaComparison {
  readonly converted: Conversion[];
  /** The names of all blocks that became attributes, also within others. */
  readonly names: Set<string>;
  readonly differences: SchemaDifference[];
}

const PREFIXES = new Map([
  ["resource_schemas", ""],
  ["data_source_schemas", "data."],
  ["ephemeral_resource_schemas", "ephemeral."],
  ["functions", "function."],
]);

export function compareSchemas(before: unknown, after: unknown, setAsList = false): SchemaComparison {
  const result: SchemaComparison = { converted: [], names: new Set(), differences: [] };
  const [old, now] = [partsOf(before), partsOf(after)];
  for (const address of new Set([...old.keys(), ...now.keys()]))
    new Comparer(address, setAsList, result).part(old.get(address), now.get(address));
  return result;
}

/** The provider's own schema and that of each resource, function and so on, by address. */
function partsOf(schema: unknown): Map<string, unknown> {
  return new Map(
    entriesOf(schema).flatMap(([kind, parts]): [string, unknown][] => {
      if (kind === "provider" || !isObject(parts)) return [[kind, parts]];
      const prefix = PREFIXES.get(kind) ?? `${kind.replace(/_schemas$/, "")}.`;
      return entriesOf(parts).map(([name, part]) => [prefix + name, part]);
    }),
  );
}

class Comparer {
  constructor(
    private readonly address: string,
    private readonly setAsList: boolean,
    private readonly result: SchemaComparison,
  ) {}

  part(before: unknown, after: unknown): void {
    if (before === undefined || after === undefined) return this.differ([], before && "served", after && "served");
    this.values([], without(before, "block"), without(after, "block"));
    this.block([], member(before, "block"), member(after, "block"));
  }

  private block(path: readonly string[], before: unknown, after: unknown): void {
    this.values(path, without(before, "attributes", "block_types"), without(after, "attributes", "block_types"));
    this.members(path, before, after, false);
  }

  /** `after` is a block, or the nested type of a converted one. */
  private members(path: readonly string[], before: unknown, after: unknown, isConverted: boolean): void {
    const namesIn = (body: unknown) =>
      ["attributes", "block_types"].flatMap((kind) => entriesOf(member(body, kind)).map(([name]) => name));
    for (const name of new Set([...namesIn(before), ...namesIn(after)])) {
      const place = [...path, name];
      const [oldBlock, newBlock] = [before, after].map((body) => member(body, "block_types", name));
      const [oldAttribute, attribute] = [before, after].map((body) => member(body, "attributes", name));
      if (oldBlock && newBlock) {
        this.values(place, without(oldBlock, "block"), without(newBlock, "block"));
        this.block(place, member(oldBlock, "block"), member(newBlock, "block"));
      } else if (oldAttribute && attribute) this.values(place, oldAttribute, attribute);
      else if (oldBlock && attribute && isComputedOnly(member(oldBlock, "block")))
        this.conversion(place, oldBlock, attribute, isConverted);
      else this.differ(place, kindOf(oldBlock, oldAttribute), kindOf(newBlock, attribute));
    }
  }

  private conversion(path: readonly string[], blockType: unknown, attribute: unknown, isInner: boolean): void {
    const [block, nested] = [member(blockType, "block"), member(attribute, "nested_type")];
    const type = typeOfAttribute(attribute);
    const [from, to] = [stringIn(blockType, "nesting_mode") ?? "", modeOf(type)];
    if (!isInner)
      this.result.converted.push({
        address: this.address,
        path: path.join("."),
        from,
        to,
        form: nested ? "nested" : "typed",
      });
    for (const name of [path.at(-1) ?? "", ...blockNamesIn(block)]) this.result.names.add(name);

    const sensitive = !nested && hasSensitive(block) ? { sensitive: true } : {};
    const expected = { ...without(block, "attributes", "block_types"), computed: true, ...sensitive };
    this.values(path, expected, without(attribute, "type", "nested_type"));
    const old = this.typeOfBlock(blockType, type);
    if (nested ? modeOf(old) !== to : !isDeepStrictEqual(old, type))
      this.differ(path, written(old), written(type), "type");
    if (nested) this.members(path, block, nested, true);
  }

  /** With `--set-as-list`, a set block is taken as a list wherever `actual` has one. */
  private typeOfBlock(blockType: unknown, actual: unknown): unknown {
    const [block, mode] = [member(blockType, "block"), stringIn(blockType, "nesting_mode")];
    const fields = itemsOf(modeOf(actual) === "single" ? actual : itemsOf(actual)[1])[1];
    return collection(this.setAsList && mode === "set" && modeOf(actual) === "list" ? "list" : mode, [
      ...attributeTypesIn(block),
      ...entriesOf(member(block, "block_types")).map(
        ([name, inner]) => [name, this.typeOfBlock(inner, member(fields, name))] as const,
      ),
    ]);
  }

  private values(path: readonly string[], before: unknown, after: unknown): void {
    if (isDeepStrictEqual(before, after)) return;
    if (isObject(before) && isObject(after)) {
      for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
        const [old, now] = [member(before, key), member(after, key)];
        if (isDeepStrictEqual(old, now)) continue;
        if (key === "type" && !isObject(old) && !isObject(now))
          this.differ(path, old && written(old), now && written(now), "type");
        else this.values([...path, key], old, now);
      }
    } else this.differ(path, before, after);
  }

  private differ(
    path: readonly string[],
    before: unknown,
    after: unknown,
    kind: AttributeDifference["kind"] = "value",
  ): void {
    const { address, result } = this;
    result.differences.push({
      address,
      path: path.join("."),
      kind,
      before: { value: before ?? null },
      after: { value: after ?? null },
    });
  }
}

function without(value: unknown, ...keys: readonly string[]): Record<string, unknown> {
  return Object.fromEntries(entriesOf(value).filter(([key]) => !keys.includes(key)));
}

function kindOf(blockType: unknown, attribute: unknown): string | undefined {
  if (!blockType) return attribute ? "attribute" : undefined;
  return isComputedOnly(member(blockType, "block")) ? "computed-only block" : "block that users write";
}

/** The bodies directly within a block or a nested type. */
function bodiesIn(body: unknown): unknown[] {
  return [
    ...childrenOf(member(body, "block_types")).map((inner) => member(inner, "block")),
    ...childrenOf(member(body, "attributes")).flatMap((attribute) => member(attribute, "nested_type") ?? []),
  ];
}

/** An empty block is a switch that users write. */
function isComputedOnly(body: unknown): boolean {
  const [attributes, inner] = [childrenOf(member(body, "attributes")), bodiesIn(body)];
  const isReadOnly = (attribute: unknown) => member(attribute, "computed") && !member(attribute, "optional");
  return attributes.length + inner.length > 0 && attributes.every(isReadOnly) && inner.every(isComputedOnly);
}

function hasSensitive(body: unknown): boolean {
  return (
    childrenOf(member(body, "attributes")).some((one) => member(one, "sensitive")) || bodiesIn(body).some(hasSensitive)
  );
}

function blockNamesIn(block: unknown): string[] {
  return entriesOf(member(block, "block_types")).flatMap(([name, inner]) => [
    name,
    ...blockNamesIn(member(inner, "block")),
  ]);
}

function typeOfAttribute(attribute: unknown): unknown {
  const nested = member(attribute, "nested_type");
  return nested ? collection(stringIn(nested, "nesting_mode"), attributeTypesIn(nested)) : member(attribute, "type");
}

function attributeTypesIn(body: unknown): (readonly [string, unknown])[] {
  return entriesOf(member(body, "attributes")).map(([name, attribute]) => [name, typeOfAttribute(attribute)]);
}

function collection(mode: string | undefined, fields: readonly (readonly [string, unknown])[]): unknown {
  const object = ["object", Object.fromEntries(fields)];
  return mode === "single" ? object : [mode, object];
}

function modeOf(type: unknown): string {
  const kind = String(itemsOf(type)[0] ?? type);
  return kind === "object" ? "single" : kind;
}

/** As a type constraint. */
function written(type: unknown): string {
  if (Array.isArray(type))
    return `${type[0]}(${Array.isArray(type[1]) && type[0] === "tuple" ? `[${type[1].map(written).join(", ")}]` : written(type[1])})`;
  if (!isObject(type)) return String(type);
  const fields = entriesOf(type).map(([name, field]) => `${name} = ${written(field)}`);
  return `{${fields.toSorted().join(", ")}}`;
}
