// The arguments that may read a file, found by its path.
import { entry } from "../../../core/memo.ts";
import type { Attribute, Block, Expression } from "../../../hcl/syntax/ast.ts";
import { unwrap } from "../../../hcl/syntax/query.ts";
import { visitsIn, walkAttributes } from "../../../hcl/syntax/walk.ts";
import { pathMatcher, possiblePaths, UNKNOWN } from "../../flow/possible-strings.ts";
import { valueOf } from "../../flow/value.ts";
import { argumentOf, type Module } from "../../module.ts";
import type { Project } from "../../project.ts";
import { ownerOf } from "../../references.ts";

const READS_FILE = /^(?:template)?file(?!set|exists)/;

export interface PathUse {
  readonly module: Module;
  readonly owner: string;
  readonly argument: string;
  /** Its place among the arguments of its module. */
  readonly index: number;
  readonly reads: (path: string) => boolean;
}

/** Knows only the modules that it is given. */
export class PathUses {
  /** Of those modules, the ones with a file that cannot be read. */
  readonly broken: Module[] = [];
  private readonly modules = new Set<Module>();
  /** By a whole path, or by folders that a path has to hold, up to a `/`. */
  private readonly uses = new Map<string, PathUse[]>();

  constructor(private readonly project: Project) {}

  /** Adds a module and all that it calls. */
  addBelow(top: Module): void {
    const pending = [top];
    for (const module of pending) {
      if (this.modules.has(module)) continue;
      this.modules.add(module);
      this.add(module);
      for (const callee of this.project.calleesIn(module)) pending.push(callee);
    }
  }

  of(path: string): PathUse[] {
    const whole = `./${path}`;
    const ends = Array.from(whole.matchAll(/\//g), ({ index }) => index + 1);
    const folders = ends.flatMap((end) => Array.from({ length: end }, (_, start) => whole.slice(start, end)));
    return [path, "", ...folders].flatMap((key) => this.uses.get(key) ?? []).filter(({ reads }) => reads(path));
  }

  private add(module: Module): void {
    if (module.broken.length > 0) this.broken.push(module);
    let index = 0;
    const visit = (attribute: Attribute, blocks: readonly Block[]) => {
      const owner = ownerOf({ blocks, attribute });
      const { patterns, exact, folders } = pathsIn(this.project, module, owner, attribute);
      const matchers = patterns.map(pathMatcher);
      const reads = (path: string) =>
        matchers.some((matches) => matches(path)) ||
        exact.includes(path) ||
        folders.some((folder) => `./${path}`.includes(folder));
      const use = { module, owner, argument: attribute.name, index: index++, reads };
      for (const key of new Set([...patterns.map(knownStart), ...exact, ...folders]))
        entry(this.uses, key, () => []).push(use);
    };
    for (const file of module.files) walkAttributes(file.body, visit);
  }
}

function pathsIn(project: Project, module: Module, owner: string, { name, value }: Attribute) {
  const each = argumentOf(module.definitions.get(owner), "for_each")?.attribute.value;
  const paths = (node: Expression) => possiblePaths(project, valueOf(module, node, each));
  const patterns = visitsIn(value)
    .flatMap(({ node }) => (node.kind === "call" && READS_FILE.test(node.name) ? node.args.slice(0, 1) : []))
    .flatMap(paths)
    .filter((pattern) => pattern !== UNKNOWN);
  // Such as a provisioner's `source`, or the `source_dir` of an archive.
  const mayBePath = !/^(?:local|var|module|output)\./.test(owner) && unwrap(value).kind !== "literal";
  const exact = mayBePath ? paths(value) : [];
  const folders = isPathArgument(name) ? exact.map((path) => `${path.replace(/\/$/, "")}/`) : [];
  return { patterns, exact, folders };
}

/** All of a pattern that is a path, and of any other the folders before its first unknown part. */
function knownStart(pattern: string): string {
  const unknown = pattern.indexOf(UNKNOWN);
  return unknown < 0 ? pattern : pattern.slice(0, pattern.lastIndexOf("/", unknown) + 1);
}

function isPathArgument(name: string): boolean {
  return /^(?:source|path|context|chart)$|_(?:dir|directory|path)$/.test(name) && name !== "working_dir";
}
