// A module: the configuration files of one directory, and what they declare.
import type { Attribute, Block } from "../hcl/ast.ts";
import { type Document, parseDocument } from "../hcl/document.ts";
import { attributeOf, attributesOf, blocksOf } from "../hcl/query.ts";
import { entry } from "../memo.ts";
import type { Finding, Workspace } from "../transform.ts";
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
  readonly finding: Finding;
}

/** Stays the same object for as long as its files do not change. */
export interface Module {
  readonly directory: string;
  /** Ordinary files first, then override files. A linked file has its real path, so modules can share it. */
  readonly files: readonly Document[];
  readonly broken: readonly BrokenFile[];
  /** Every top-level block. */
  readonly blocks: readonly PlacedBlock[];
  readonly definitions: ReadonlyMap<string, Definition>;
  /** By name. The last one is in force. */
  readonly locals: ReadonlyMap<string, readonly Argument[]>;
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

export function loadModule(workspace: Workspace, directory: string, paths: readonly string[]): Module {
  const files: Document[] = [];
  const broken: BrokenFile[] = [];
  const blocks: PlacedBlock[] = [];
  for (const path of [...paths.filter((name) => !isOverrideFile(name)), ...paths.filter(isOverrideFile)]) {
    const file = loadFile(workspace, path);
    if (file && "finding" in file) broken.push(file);
    if (!file || "finding" in file) continue;
    files.push(file);
    const isOverride = isOverrideFile(path);
    for (const block of blocksOf(file.body)) blocks.push({ file, block, isOverride });
  }
  return { directory, files, broken, blocks, definitions: indexDefinitions(blocks), locals: indexLocals(blocks) };
}

function indexDefinitions(blocks: readonly PlacedBlock[]): Map<string, Definition> {
  const definitions = new Map<string, { address: string; parts: [PlacedBlock, ...PlacedBlock[]] }>();
  for (const placed of blocks) {
    const address = addressOf(placed.block);
    if (address === undefined) continue;
    const known = definitions.get(address);
    if (known) known.parts.push(placed);
    else definitions.set(address, { address, parts: [placed] });
  }
  return definitions;
}

function indexLocals(blocks: readonly PlacedBlock[]): Map<string, Argument[]> {
  const locals = new Map<string, Argument[]>();
  for (const { file, block } of blocks) {
    if (block.type !== "locals") continue;
    for (const attribute of attributesOf(block.body)) entry(locals, attribute.name, () => []).push({ file, attribute });
  }
  return locals;
}

export function addressOf({ type, labels }: Block): string | undefined {
  const names = labels.map(({ value }) => value).join(".");
  if (labels.length === 1 && type === "variable") return `var.${names}`;
  if (labels.length === 1 && (type === "output" || type === "module")) return `${type}.${names}`;
  if (labels.length === 2 && (type === "data" || type === "ephemeral")) return `${type}.${names}`;
  return labels.length === 2 && type === "resource" ? names : undefined;
}

/** The last label: the name of a variable, an output, a call or a resource. */
export function nameOf({ parts }: Definition): string {
  return parts[0].block.labels.at(-1)?.value ?? "";
}

/** The argument that is in force once overrides are merged. */
export function argumentOf(definition: Pick<Definition, "parts"> | undefined, name: string): Argument | undefined {
  for (const { file, block } of definition?.parts.toReversed() ?? []) {
    const attribute = attributeOf(block.body, name);
    if (attribute) return { file, attribute };
  }
  return undefined;
}

export function localOf(module: Module, name: string): Argument | undefined {
  return module.locals.get(name)?.at(-1);
}

/** The module's broken files that may mention `word`. */
export function brokenFilesWith({ broken }: Module, word: string): BrokenFile[] {
  return broken.filter(({ text }) => text?.includes(word) ?? true);
}
