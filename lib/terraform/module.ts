// A module: the configuration files of one directory, and what they declare.
import type { Attribute, Block } from "../hcl/syntax/ast.ts";
import { type Document, parseDocument } from "../hcl/syntax/document.ts";
import { OutlinedBody } from "../hcl/syntax/outline.ts";
import { attributeOf, attributesOf, blocksOf } from "../hcl/syntax/query.ts";
import { entry, groupBy } from "../core/memo.ts";
import type { Finding, Workspace } from "../core/transform.ts";
import { Definitions } from "./definitions.ts";
import { isOverrideFile } from "./file-kinds.ts";

export { addressOf } from "./definitions.ts";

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

/** Stays the same object for as long as its files do not change. */
export interface Module {
  readonly directory: string;
  /** Ordinary files first, then override files. A linked file has its real path, so modules can share it. */
  readonly files: readonly Document[];
  readonly broken: readonly BrokenFile[];
  /** Every top-level block. */
  readonly blocks: readonly PlacedBlock[];
  /** Those of one type, such as `resource`. The others need not be read for that. */
  readonly blocksOfType: (type: string) => readonly PlacedBlock[];
  /** By address. `ofType` has those that one type of block makes, such as `variable`. */
  readonly definitions: ReadonlyMap<string, Definition> & { ofType(type: string): ReadonlyMap<string, Definition> };
  /** By name. The last one is in force. */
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

export function loadModule(workspace: Workspace, directory: string, paths: readonly string[]): Module {
  const files: Document[] = [];
  const broken: BrokenFile[] = [];
  const load = (path: string) => {
    const file = loadFile(workspace, path);
    if (file && "finding" in file) broken.push(file);
    else if (file) files.push(file);
  };
  const overrides = paths.filter(isOverrideFile);
  for (const path of paths) if (overrides.length === 0 || !isOverrideFile(path)) load(path);
  const firstOverride = files.length;
  for (const path of overrides) load(path);
  return new LazyModule(directory, files, firstOverride, broken);
}

/** Many modules are loaded only for their version or their calls, so each index waits until it is used. */
class LazyModule implements Module {
  /** Own properties and not a class's getters, so that a copy of a module has them. */
  static readonly #INDEXES: PropertyDescriptorMap = {
    blocks: {
      enumerable: true,
      get(this: LazyModule) {
        return (this.#blocks ??= this.#allBlocks());
      },
    },
    locals: {
      enumerable: true,
      get(this: LazyModule) {
        return (this.#locals ??= indexLocals(this.blocksOfType("locals")));
      },
    },
  };

  declare readonly blocks: Module["blocks"];
  declare readonly locals: Module["locals"];
  readonly definitions: Module["definitions"] = new Definitions(this);
  readonly #firstOverride: number;
  readonly #byType = new Map<string, PlacedBlock[]>();
  #blocks: Module["blocks"] | undefined;
  #locals: Module["locals"] | undefined;

  constructor(
    readonly directory: string,
    readonly files: readonly Document[],
    firstOverride: number,
    readonly broken: readonly BrokenFile[],
  ) {
    Object.defineProperties(this, LazyModule.#INDEXES);
    this.#firstOverride = firstOverride;
  }

  readonly blocksOfType = (type: string): readonly PlacedBlock[] =>
    entry(this.#byType, type, () => {
      const placed: PlacedBlock[] = [];
      this.files.forEach((file, index) => {
        for (const block of blocksOf(file.body, type))
          placed.push({ file, block, isOverride: index >= this.#firstOverride });
      });
      return placed;
    });

  /** The very objects that `blocksOfType` gives. */
  #allBlocks(): PlacedBlock[] {
    const queues = new Map<string, Iterator<PlacedBlock>>();
    const nextOf = (type: string) => entry(queues, type, () => this.blocksOfType(type).values()).next();
    return this.files.flatMap(({ body }) => blocksOf(body).map(({ type }) => nextOf(type).value as PlacedBlock));
  }
}

function indexLocals(blocks: readonly PlacedBlock[]): Module["locals"] {
  return groupBy(
    blocks.flatMap((top) => attributesOf(top.block.body).map((attribute) => ({ file: top.file, attribute, top }))),
    ({ attribute }) => attribute.name,
  );
}

/** The last label: the name of a variable, an output, a call or a resource. */
export function nameOf({ parts }: Definition): string {
  return parts[0].block.labels.at(-1)?.value ?? "";
}

/** The argument that is in force once overrides are merged. */
export function argumentOf(definition: Pick<Definition, "parts"> | undefined, name: string): Argument | undefined {
  for (let index = definition?.parts.length ?? 0; index-- > 0;) {
    const part = definition?.parts[index] as PlacedBlock;
    const attribute = attributeOf(part.block.body, name);
    if (attribute) return { file: part.file, attribute };
  }
  return undefined;
}

/** Up to this many `locals` blocks, a search of each is cheaper than parsing all that they hold. */
const MAX_SEARCHED = 20;

/** What `module.locals` has under a name. */
export function localsNamed(module: Module, name: string): readonly Local[] {
  const tops = module.blocksOfType("locals");
  if (tops.length > MAX_SEARCHED || !tops.every(({ block }) => block.body instanceof OutlinedBody))
    return module.locals.get(name) ?? [];
  const locals: Local[] = [];
  for (const top of tops) {
    const attribute = attributeOf(top.block.body, name);
    if (attribute) locals.push({ file: top.file, attribute, top });
  }
  return locals;
}

export function localOf(module: Module, name: string): Argument | undefined {
  return localsNamed(module, name).at(-1);
}

/** The module's broken files that may mention `word`. */
export function brokenFilesWith({ broken }: Module, word: string): BrokenFile[] {
  return broken.filter(({ text }) => text?.includes(word) ?? true);
}
