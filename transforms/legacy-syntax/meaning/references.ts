// What the references of a 0.11 module stand for, from the defaults, callers and variable files in the tree.
import { entry, mapPer } from "../../../lib/core/memo.ts";
import { lastWhile } from "../../../lib/core/source.ts";
import type { BodyItem, Traversal } from "../../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import { blocksOf, stepName, stringValue } from "../../../lib/hcl/syntax/query.ts";
import { outputSource, variableSources } from "../../../lib/terraform/module-calls.ts";
import {
  argumentOf,
  type Definition,
  localOf,
  type Module,
  nameOf,
  type PlacedBlock,
} from "../../../lib/terraform/module.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import { referentOf } from "../../../lib/terraform/references.ts";
import type { SchemaKind } from "../../../lib/terraform/schemas/kinds.ts";
import { isVariableFile, nameOfItem } from "../find/items.ts";
import type { Context } from "../find/rule.ts";
import { blocksInVariableFiles } from "../find/variable-files.ts";
import { collectionType } from "../prove/collection-type.ts";
import { attributeKind, STRING_NAME } from "../prove/shapes.ts";
import { Reader, type Resolve } from "./reader.ts";
import {
  collection,
  computed,
  isCollection,
  STRING,
  stringified,
  unified,
  union,
  UNKNOWN,
  type LegacyValue,
} from "./value.ts";

/** Of followed references. Real code stays far below, and the stack has room. */
const MAX_DEPTH = 50;

const BY_KIND: Partial<Record<SchemaKind, LegacyValue>> = {
  string: STRING,
  number: computed("string", "number"),
  bool: computed("string", "bool"),
  list: collection("list", [STRING]),
  set: collection("list", [STRING]),
  map: collection("map", [STRING]),
};

interface Written {
  readonly module: Module;
  readonly file: Document;
  readonly item: BodyItem;
}

const values = mapPer<Project, Module, Map<string, LegacyValue>>();

export function resolverFor(context: Context, module: Module, depth = 0): Resolve {
  const { project } = context;
  const read = ({ module: home, file, item }: Written) => {
    const isDefault = nameOfItem(item) === "default" && topOf(file, item) === "variable";
    const isEvaluated = !isDefault && !isVariableFile(file.path);
    return new Reader(file, resolverFor(context, home, depth + 1)).item(item, { want: "any", isEvaluated });
  };
  const cached = (key: string, find: () => LegacyValue) => {
    const known = entry(values(project), module, () => new Map<string, LegacyValue>());
    if (depth > MAX_DEPTH && !known.has(key)) return UNKNOWN;
    return entry(known, key, () => {
      known.set(key, UNKNOWN); // Ends a cycle.
      return find();
    });
  };

  const variable = (definition: Definition): LegacyValue => {
    const name = nameOf(definition);
    const calls = project.callsTo(module);
    const given = [
      ...variableSources(project, module, name).map((source) => ({ ...source, item: source.attribute })),
      ...blocksNamed(module, definition.parts, "default"),
      ...(blocksInVariableFiles(project, module).get(name) ?? []).map((given) => ({ ...given, module })),
      ...calls.flatMap((call) => blocksNamed(call.caller, call.definition.parts, name)),
    ].map(read);
    const type = stringValue(argumentOf(definition, "type")?.attribute.value);
    if (type === "list" || type === "map") {
      const value =
        given.length > 0
          ? union(given.some(isCollection) ? given : [collection(type, [UNKNOWN])])
          : collection(type, [STRING]);
      const holdsStrings = collectionType(type, definition.address, { ...context, modules: [module] }).endsWith(
        "(string)",
      );
      return holdsStrings ? stringified(value) : unified(value);
    }
    const value = given.length > 0 ? union(given) : STRING;
    const isFromOutside = calls.length === 0;
    if (type === "string") return { ...stringified(value), isFromOutside };
    return isFromOutside && value.sorts.length > 0
      ? { ...value, isFromOutside, sorts: [...value.sorts, "open"] }
      : value;
  };

  return (node: Traversal) => {
    const referent = referentOf(node);
    const all = node.steps.length;
    if (!referent) return { value: UNKNOWN, steps: all };
    const { address, rest } = referent;
    const steps = all - rest.length;
    const definition = module.definitions.get(address);
    if (address === "count.index") return { value: computed("int", "number"), steps };
    if (address === "path.root" || address === "path.module") {
      const isCopied = address === "path.module" && project.callsTo(module).length > 0;
      return { value: { ...STRING, path: isCopied ? "copy" : "root" }, steps };
    }
    if (/^(?:path|terraform)\./.test(address)) return { value: STRING, steps };
    if (address.startsWith("var."))
      return { value: definition ? cached(address, () => variable(definition)) : UNKNOWN, steps };
    if (address.startsWith("local.")) {
      const name = address.slice("local.".length);
      const local = localOf(module, name);
      const written = local
        ? [{ module, file: local.file, item: local.attribute }]
        : blocksNamed(module, module.blocksOfType("locals"), name);
      return { value: cached(address, () => union(written.map(read))), steps };
    }
    const name = stepName(rest.findLast(({ kind }) => kind === "attribute")) ?? "";
    const byName = STRING_NAME.test(name) ? STRING : UNKNOWN;
    if (address.startsWith("module.")) {
      const callee = project.calleeOf(project.callAt(module, address));
      const source = callee && outputSource(callee, name);
      const value = source ? cached(`${address}.${name}`, () => read({ ...source, item: source.attribute })) : byName;
      return { value, steps: steps + 1 };
    }
    if (rest[0]?.kind === "attribute" && name === "count") return { value: computed("int", "number"), steps: all };
    const isEntry = attributeKind(context, address, rest.slice(0, -1)) === "map";
    const value = isEntry ? STRING : (BY_KIND[attributeKind(context, address, rest) ?? "any"] ?? byName);
    const named = steps + rest.findLastIndex((step) => step.kind !== "index" || step.dotted) + 1;
    if (!rest.some(({ kind }) => kind === "splat")) return { value, steps: isEntry ? all : named };
    return { value: { ...collection("list", [value]), mayBeEmpty: !!argumentOf(definition, "count") }, steps: named };
  };
}

function topOf({ body }: Document, item: BodyItem): string {
  return nameOfItem(lastWhile(body.items, ({ start }) => start <= item.start) ?? item);
}

function blocksNamed(module: Module, parts: readonly PlacedBlock[], name: string): Written[] {
  return parts.flatMap(({ file, block }) => blocksOf(block.body, name).map((item) => ({ module, file, item })));
}
