// A module: the configuration files of one directory, and what they declare.
import type { Attribute, Block, Template } from "../hcl/syntax/ast.ts";
import { type Document, parseDocument } from "../hcl/syntax/document.ts";
import { attributeOf, attributesOf, blocksOf } from "../hcl/syntax/query.ts";
import { entry, groupBy, memoize } from "../core/memo.ts";
import type { Finding, Workspace } from "../core/transform.ts";
import { isOverrideFile } from "./file-kinds.ts";

export interface PlacedBlock {
  readonly file: Document;
  readonly block: Block;
  readonly isOverride: boolean;
}

export interface Argument {
  readonly file: Document;
  readonly attribute: Attribute;
}

export interface Local extends Argument {
  readonly top: PlacedBlock;
}

/** Everything that declares one address. */
export interface Definition {
  /** `var.x`, `output.x`, `module.x`, `data.type.x`, `ephemeral.type.x` or `type.x`. */
  readonly address: string;
  /** The base block, then its overrides in order. A `.tofu` twin of a `.tf` file makes a second base. */
  readonly parts: readonly [PlacedBlock, ...PlacedBlock[]];
}

/** A file that could not be read or parsed. */
export interface BrokenFile {
  /** Undefined if it is not even text. */
  readonly text: string | undefined;
  /** Return it from a transform that the file hinders; the engine lists it once. */
  readonly finding: Finding<never>;
}

/** A file of a module, under the path that the module has for it. */
export interface ModuleMember {
  readonly path: string;
  readonly file: Document | BrokenFile;
  /** The Terragrunt units that add it, if it is not the module's own. */
  readonly units?: readonly string[];
}

/** What a `generate` block of Terragrunt writes. The path and the text are those of the file with the block. */
export interface GeneratedFile extends Document {
  readonly generatedBy: { readonly label: string; readonly template: Template };
}

export function isGenerated(file: Document): file is GeneratedFile {
  return "generatedBy" in file;
}

/** Holds the files of all its views: see views.ts. Stays the same object for as long as its files do not change. */
export interface Module {
  readonly directory: string;
  readonly members: readonly ModuleMember[];
  /** Ordinary files first, then override files. A linked file has its real path, so modules can share it. */
  readonly files: readonly Document[];
  readonly broken: readonly BrokenFile[];
  /** Every top-level block. */
  readonly blocks: readonly PlacedBlock[];
  /** Those of one type, such as `resource`. */
  readonly blocksOfType: (type: string) => readonly PlacedBlock[];
  /** By address. `ofType` has those that one type of block makes, such as `variable`. */
  readonly definitions: ReadonlyMap<string, Definition> & { ofType(type: string): ReadonlyMap<string, Definition> };
  /** By name. In a view, the last one is in force. */
  readonly locals: ReadonlyMap<string, readonly Local[]>;
}

export function loadFile(workspace: Workspace, path: string): Document | BrokenFile | undefined {
  const source = workspace.read(path);
  if (!source) {
    const message = workspace.whyUnreadable(path);
    const at = { file: workspace.realPath(path), start: 0, end: 0 };
    return message === undefined ? undefined : { text: undefined, finding: { code: "unreadable-file", at, message } };
  }
  const parsed = parseDocument(source);
  if (parsed.ok) return parsed.root;
  const { message, start, end } = parsed.problem;
  return { text: source.text, finding: { code: "parse-error", at: { file: source.path, start, end }, message } };
}

export function loadModule(
  workspace: Workspace,
  directory: string,
  paths: readonly string[],
  added: readonly ModuleMember[] = [],
): Module {
  const members = paths.flatMap((path) => {
    const file = loadFile(workspace, path);
    return file ? [{ path, file }] : [];
  });
  return moduleFrom(directory, [...members, ...added]);
}

/** Only JSON needs the cache, which would make a tree that is parsed briefly outlive its use. */
export function topBlocksOf(file: Document): readonly Block[] {
  return file.syntax === "json" ? topBlocksInJson(file) : blocksOf(file.body);
}

/** A block of a type that the parser does not know looks like an argument. */
const topBlocksInJson = memoize(({ body }: Document) =>
  body.items.map((item): Block => {
    if (item.kind === "block") return item;
    const { name: type, nameEnd: typeEnd, start, end } = item;
    return { kind: "block", type, typeEnd, labels: [], body: { items: [item], start, end }, start, end };
  }),
);

export function moduleFrom(directory: string, members: readonly ModuleMember[]): Module {
  const files: Document[] = [];
  const broken: BrokenFile[] = [];
  const blocks: PlacedBlock[] = [];
  const rank = ({ path }: ModuleMember) => Number(isOverrideFile(path));
  for (const { path, file } of members.toSorted((a, b) => rank(a) - rank(b))) {
    if ("finding" in file) {
      broken.push(file);
      continue;
    }
    files.push(file);
    const isOverride = isOverrideFile(path);
    for (const block of topBlocksOf(file)) blocks.push({ file, block, isOverride });
  }
  const byType = new Map<string, PlacedBlock[]>();
  const blocksOfType = (type: string) => entry(byType, type, () => blocks.filter(({ block }) => block.type === type));
  const locals = indexLocals(blocksOfType("locals"));
  const definitions = indexDefinitions(blocks);
  const module = { directory, members, files, broken, blocks, blocksOfType, definitions, locals };
  for (const definition of definitions.values()) if (definition.parts.length > 1) homes.set(definition, module);
  return module;
}

const homes = new WeakMap<Definition, Module>();

/** The module of a definition with several parts, whose views may each have some of them. */
export function moduleSplitting(definition: Definition): Module | undefined {
  return homes.get(definition);
}

/** A resource of such a type would take the address of something else. */
const RESERVED_TYPES = /^(?:var|local|output|module|data|ephemeral)\./;

function indexDefinitions(blocks: readonly PlacedBlock[]): Module["definitions"] {
  const all = new Map<string, { address: string; parts: [PlacedBlock, ...PlacedBlock[]] }>();
  for (const placed of blocks) {
    const address = addressOf(placed.block);
    if (address === undefined || (placed.block.type === "resource" && RESERVED_TYPES.test(address))) continue;
    const known = all.get(address);
    if (known) known.parts.push(placed);
    else all.set(address, { address, parts: [placed] });
  }
  const byType = new Map<string, ReadonlyMap<string, Definition>>();
  const ofType = (type: string) =>
    entry(byType, type, () => {
      const some = new Map<string, Definition>();
      for (const one of all.values()) if (one.parts[0].block.type === type) some.set(one.address, one);
      return some;
    });
  return Object.assign(all, { ofType });
}

function indexLocals(blocks: readonly PlacedBlock[]): Module["locals"] {
  return groupBy(
    blocks.flatMap((top) => attributesOf(top.block.body).map((attribute) => ({ file: top.file, attribute, top }))),
    ({ attribute }) => attribute.name,
  );
}

export function addressOf({ type, labels }: Block): string | undefined {
  const name = labels.at(-1)?.value;
  if (labels.length === 1 && type === "variable") return `var.${name}`;
  if (labels.length === 1) return type === "output" || type === "module" ? `${type}.${name}` : undefined;
  if (labels.length !== 2) return undefined;
  const address = `${labels[0]?.value}.${name}`;
  return type === "resource" ? address : type === "data" || type === "ephemeral" ? `${type}.${address}` : undefined;
}

/** The last label: the name of a variable, an output, a call or a resource. */
export function nameOf({ parts }: Definition): string {
  return parts[0].block.labels.at(-1)?.value ?? "";
}

/** 0.11 picked these out of a block by name, and took the first. Of any other it took the last. */
export const FIRST_WINS: ReadonlyMap<string, readonly string[]> = new Map([
  ["resource", ["count", "provider", "depends_on"]],
  ["data", ["count", "provider", "depends_on"]],
  ["module", ["source", "version", "providers"]],
  ["provider", ["alias", "version"]],
  ["output", ["depends_on"]],
]);

/** The arguments that are in force once overrides are merged, by name. */
export const argumentsOf = memoize(({ parts }: Pick<Definition, "parts">): ReadonlyMap<string, Argument> => {
  const all = new Map<string, Argument>();
  for (const { file, block } of parts) {
    const written = attributesOf(block.body);
    for (const attribute of written) all.set(attribute.name, { file, attribute });
    for (const name of (file.legacy.length > 0 && FIRST_WINS.get(block.type)) || []) {
      const attribute = written.find((one) => one.name === name);
      if (attribute) all.set(name, { file, attribute });
    }
  }
  return all;
});

export function argumentOf(definition: Pick<Definition, "parts"> | undefined, name: string): Argument | undefined {
  return definition && argumentsOf(definition).get(name);
}

/** Whether the block has that argument. Unlike `argumentOf`, it caches nothing. */
export function sets(definition: Definition | undefined, name: string): boolean {
  return !!definition?.parts.some(({ block }) => attributeOf(block.body, name));
}

export function localOf(module: Module, name: string): Argument | undefined {
  return module.locals.get(name)?.at(-1);
}

/** The module's broken files that may mention `word`. */
export function brokenFilesWith({ broken }: Module, word: string): BrokenFile[] {
  return broken.filter(({ text }) => text?.includes(word) ?? true);
}
