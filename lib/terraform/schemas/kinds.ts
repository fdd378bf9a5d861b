// What provider schemas say of an argument or an attribute: whether it is a block, a map, a list or a single value.
import { UsageError } from "../../core/errors.ts";
import { entry, groupBy, memoize } from "../../core/memo.ts";
import type { SourceFile } from "../../core/source.ts";

/** `map`, `list` and `set` hold single values. `objects` is a list of objects, which may be written as blocks too. */
export type SchemaKind = "block" | "objects" | "object" | "map" | "list" | "set" | "string" | "number" | "bool" | "any";

/** A name is nearly always of one kind throughout a provider, which keeps the table small. */
export interface CompactSchema {
  /** By kind, the names that mostly have it. */
  readonly usual: Readonly<Record<string, string>>;
  /** By `aws_x`, `data.aws_x` or `provider.aws`, each `parent.name:kind` that departs from that. */
  readonly exceptions: Readonly<Record<string, string>>;
}

export interface Schemas {
  /** `type` is as in `exceptions`. For a path that the provider no longer has, the usual kind of its last name. */
  kindOf(type: string, path: readonly string[]): SchemaKind | undefined;
}

type CtyType = string | readonly [string, CtyType | Record<string, CtyType>];

interface BlockSchema {
  readonly attributes?: Record<string, { type?: CtyType; nested_type?: BlockSchema & { nesting_mode: string } }>;
  readonly block_types?: Record<string, { block: BlockSchema }>;
}

interface ProviderSchema {
  readonly provider?: { block?: BlockSchema };
  readonly resource_schemas?: Record<string, { block: BlockSchema }>;
  readonly data_source_schemas?: Record<string, { block: BlockSchema }>;
}

type Field = readonly [parent: string, name: string, kind: SchemaKind];

function* fieldsOfType(parent: string, name: string, type: CtyType): Iterable<Field> {
  const [outer, inner] = typeof type === "string" ? [type] : type;
  const isSequence = outer === "list" || outer === "set";
  if (outer === "object") {
    yield [parent, name, "object"];
    for (const [key, field] of Object.entries(inner as Record<string, CtyType>)) yield* fieldsOfType(name, key, field);
  } else if (isSequence && Array.isArray(inner) && inner[0] === "object") {
    yield [parent, name, "objects"];
    yield* [...fieldsOfType(parent, name, inner as CtyType)].slice(1);
  } else if (isSequence || outer === "map") {
    yield [parent, name, typeof inner === "string" ? outer : outer === "map" ? "object" : "any"];
  } else {
    yield [parent, name, outer === "string" || outer === "number" || outer === "bool" ? outer : "any"];
  }
}

function* fieldsOf(parent: string, { attributes = {}, block_types: blocks = {} }: BlockSchema): Iterable<Field> {
  for (const [name, { type = "dynamic", nested_type: nested }] of Object.entries(attributes)) {
    if (nested) yield [parent, name, /single|map/.test(nested.nesting_mode) ? "object" : "any"];
    yield* nested ? fieldsOf(name, nested) : fieldsOfType(parent, name, type);
  }
  for (const [name, { block }] of Object.entries(blocks)) {
    yield [parent, name, "block"];
    yield* fieldsOf(name, block);
  }
}

function compact(name: string, schema: ProviderSchema): CompactSchema {
  const owners = [
    [`provider.${name}`, schema.provider] as const,
    ...Object.entries(schema.resource_schemas ?? {}),
    ...Object.entries(schema.data_source_schemas ?? {}).map(([type, own]) => [`data.${type}`, own] as const),
  ];
  const fields = owners.flatMap(([type, own]) =>
    Array.from(
      groupBy(fieldsOf("", own?.block ?? {}), ([parent, last]) => `${parent}.${last}`),
      ([key, same]) => {
        const [kind = "any", other] = new Set(same.map((field) => field[2]));
        return { type, key, name: key.slice(key.indexOf(".") + 1), kind: other ? "any" : kind };
      },
    ),
  );
  const usual = new Map<string, string>();
  for (const [last, same] of groupBy(fields, (field) => field.name)) {
    const [most] = [...groupBy(same, ({ kind }) => kind)].toSorted(([, a], [, b]) => b.length - a.length);
    usual.set(last, most?.[0] ?? "any");
  }
  const joined = <Item>(items: Item[], keyOf: (item: Item) => string, wordOf: (item: Item) => string) =>
    Object.fromEntries(
      Array.from(groupBy(items, keyOf), ([key, same]) => [key, same.map(wordOf).toSorted().join(" ")]),
    );
  return {
    usual: joined(
      [...usual],
      ([, kind]) => kind,
      ([last]) => last,
    ),
    exceptions: joined(
      fields.filter((field) => usual.get(field.name) !== field.kind),
      ({ type }) => type,
      ({ key, kind }) => `${key}:${kind}`,
    ),
  };
}

/** Reads the output of `terraform providers schema -json`. A provider goes by the first word of its types. */
export const compactSchemas = memoize(({ path, text }: SourceFile): Record<string, CompactSchema> => {
  try {
    // What `>` writes in Windows PowerShell.
    if (text.includes("\0")) throw new Error("It is not UTF-8 text. Save it in UTF-8.");
    const { provider_schemas: providers } = JSON.parse(text.replace(/^\uFEFF/, ""));
    if (typeof providers !== "object" || providers === null) throw new Error('It has no object "provider_schemas".');
    return Object.fromEntries(
      Object.entries(providers as Record<string, ProviderSchema>).map(([address, schema]) => {
        const [type] = Object.keys({ ...schema.resource_schemas, ...schema.data_source_schemas });
        const name = providerOf(type ?? address.slice(address.lastIndexOf("/") + 1));
        return [name, compact(name, schema)];
      }),
    );
  } catch (cause) {
    const detail = (cause as Error).message;
    throw new UsageError(`--schema ${path} is not the output of \`terraform providers schema -json\`: ${detail}`);
  }
});

function providerOf(type: string): string {
  return /^(?:data\.|provider\.)?([^_]*)/.exec(type)?.[1] ?? "";
}

const kindsIn = (words: string) => new Map(words.split(" ").map((word) => word.split(":") as [string, SchemaKind]));

const usualKinds = memoize(({ usual }: CompactSchema) => {
  const kinds = new Map<string, SchemaKind>();
  for (const [kind, names] of Object.entries(usual))
    for (const name of names.split(" ")) kinds.set(name, kind as SchemaKind);
  return kinds;
});

const loaded = new WeakMap<readonly SourceFile[], Promise<Schemas>>();

/** The table that scripts/provider-schemas.mjs makes, with the providers of `files` in place of its own. */
export function loadSchemas(files: readonly SourceFile[]): Promise<Schemas> {
  return entry(loaded, files, async (): Promise<Schemas> => {
    const { default: builtIn } = await import("./built-in.json", { with: { type: "json" } });
    const tables = [builtIn, ...files.map(compactSchemas)];
    const providers = new Map<string, CompactSchema>(tables.flatMap((table) => Object.entries(table)));
    // A run asks about few of the types, so each is expanded when it is first needed.
    const types = new Map<string, { usual: Map<string, SchemaKind>; own: Map<string, SchemaKind> } | undefined>();
    const expand = (type: string) => {
      const schema = providers.get(providerOf(type));
      const own = schema && Object.hasOwn(schema.exceptions, type) ? schema.exceptions[type] : undefined;
      return schema && { usual: usualKinds(schema), own: kindsIn(own ?? "") };
    };
    return {
      kindOf(type, path) {
        const kinds = entry(types, type, () => expand(type));
        const name = path.at(-1) ?? "";
        return kinds?.own.get(`${path.at(-2) ?? ""}.${name}`) ?? kinds?.usual.get(name);
      },
    };
  });
}
