// The modules of a tree and the calls between them. Nothing is parsed before it is asked for.
import type { Document } from "../hcl/syntax/document.ts";
import { stringValue } from "../hcl/syntax/query.ts";
import { entry, groupBy, mapPer, memoize } from "../core/memo.ts";
import type { SourceFile } from "../core/source.ts";
import type { Workspace } from "../core/transform.ts";
import {
  changedDirectories,
  directoriesHolding,
  directoriesWhere,
  type DirectoryTest,
  moduleDirectories,
  possibleCallers,
  possibleSources,
  resolveSource,
  sourcesAt,
} from "./directories.ts";
import { argumentOf, type BrokenFile, type Definition, loadModule, type Module, nameOf } from "./module.ts";

export interface ModuleCall {
  readonly caller: Module;
  readonly name: string;
  readonly definition: Definition;
  readonly source: string;
  /** Undefined unless the source is a module in the tree. */
  readonly directory: string | undefined;
}

/** A module whose files have not changed is kept from round to round, and with it all that is cached by it. */
const latestModules = mapPer<Workspace, string, { sources: readonly (SourceFile | undefined)[]; module: Module }>();

const fileTests = memoize((passes: (file: SourceFile) => boolean): DirectoryTest => {
  const cached = memoize(passes);
  return (workspace, paths) => sourcesAt(workspace, paths).some((file) => file && cached(file));
});

const calls = new WeakMap<Module, ModuleCall[]>();
const byCallee = memoize((made: readonly ModuleCall[]) => groupBy(made, ({ directory }) => directory));

export class Project {
  private readonly modules = new Map<string, Module>();
  private readonly holders = new Map<string, Module[]>();
  private readonly callers = new Map<Module, ModuleCall[]>();

  constructor(readonly workspace: Workspace) {}

  /** Each directory that is a module, with the paths of its configuration files. */
  get directories(): ReadonlyMap<string, readonly string[]> {
    return moduleDirectories(this.workspace);
  }

  module(directory: string): Module {
    return entry(this.modules, directory, () => {
      const { workspace } = this;
      const paths = this.directories.get(directory) ?? [];
      const { original } = workspace;
      if (workspace !== original && !changedDirectories(workspace).has(directory))
        return projectOf(original).module(directory);
      const sources = sourcesAt(workspace, paths);
      const latest = latestModules(original).get(directory);
      if (latest?.sources.every((source, index) => source === sources[index])) return latest.module;
      const module = loadModule(workspace, directory, paths);
      if (workspace !== original) latestModules(original).set(directory, { sources, module });
      return module;
    });
  }

  /** The modules with a file that passes a cheap test of its text. Keep one function for all rounds, so that its answers are cached. */
  modulesWhere(isWorthParsing: (file: SourceFile) => boolean): Module[] {
    return directoriesWhere(this.workspace, fileTests(isWorthParsing)).map((directory) => this.module(directory));
  }

  /** More than one where symbolic links share the file. */
  modulesHolding({ path }: Pick<Document, "path">): Module[] {
    return entry(this.holders, path, () =>
      directoriesHolding(this.workspace, path).map((directory) => this.module(directory)),
    );
  }

  callsIn(caller: Module): readonly ModuleCall[] {
    return entry(calls, caller, () =>
      Array.from(caller.definitions.ofType("module").values(), (definition) => this.describeCall(caller, definition)),
    );
  }

  /** The call at an address such as `module.web`. */
  callAt(caller: Module, address: string): ModuleCall | undefined {
    const definition = caller.definitions.get(address);
    return definition && this.describeCall(caller, definition);
  }

  calleeOf(call: ModuleCall | undefined): Module | undefined {
    return call?.directory === undefined ? undefined : this.module(call.directory);
  }

  callsTo(callee: Module): readonly ModuleCall[] {
    return entry(this.callers, callee, () =>
      this.modulesThatMayCall(callee).flatMap((caller) => byCallee(this.callsIn(caller)).get(callee.directory) ?? []),
    );
  }

  /** Files that do not parse and seem to call the module. */
  brokenCallersOf(callee: Module): BrokenFile[] {
    return this.modulesThatMayCall(callee).flatMap(({ directory, broken }) =>
      broken.filter(({ text = "" }) =>
        possibleSources({ text }).some((source) => this.resolveSource(directory, source) === callee.directory),
      ),
    );
  }

  /** The module and all that call it, at any remove. */
  withCallers(module: Module): Module[] {
    const found = new Set([module]);
    for (const callee of found) for (const { caller } of this.callsTo(callee)) found.add(caller);
    return [...found];
  }

  /** The module and all that it calls, at any remove. */
  withCallees(module: Module): Module[] {
    const found = new Set([module]);
    for (const caller of found) {
      for (const directory of byCallee(this.callsIn(caller)).keys())
        if (directory !== undefined) found.add(this.module(directory));
    }
    return [...found];
  }

  /** The modules that nothing calls and from which this one is reached; itself, if nothing calls it. */
  rootsOf(module: Module): Module[] {
    return this.withCallers(module).filter((candidate) => this.callsTo(candidate).length === 0);
  }

  resolveSource(from: string, source: string): string | undefined {
    return resolveSource(this.workspace, from, source);
  }

  private describeCall(caller: Module, definition: Definition): ModuleCall {
    const source = stringValue(argumentOf(definition, "source")?.attribute.value) ?? "";
    return {
      caller,
      name: nameOf(definition),
      definition,
      source,
      directory: this.resolveSource(caller.directory, source),
    };
  }

  private modulesThatMayCall(callee: Module): Module[] {
    const directories = possibleCallers(this.workspace.original).get(callee.directory) ?? [];
    return Array.from(directories, (directory) => this.module(directory));
  }
}

export const projectOf: (workspace: Workspace) => Project = memoize((workspace: Workspace) => new Project(workspace));
