// The modules of a tree and the calls between them. Nothing is parsed before it is asked for.
import { posix } from "node:path";
import type { Document } from "../hcl/document.ts";
import { stringValue } from "../hcl/query.ts";
import { entry, groupBy, mapPer, memoize } from "../memo.ts";
import type { SourceFile } from "../source.ts";
import type { Workspace } from "../transform.ts";
import { isConfigFile } from "./file-kinds.ts";
import { argumentOf, type BrokenFile, type Definition, loadModule, type Module, nameOf } from "./module.ts";

export interface ModuleCall {
  readonly caller: Module;
  readonly name: string;
  readonly definition: Definition;
  readonly source: string;
  /** Undefined unless the source is a module in the tree. */
  readonly directory: string | undefined;
}

const configFiles = memoize((files: readonly string[]) => groupBy(files.filter(isConfigFile), posix.dirname));

/** Kept from round to round: the list of files is the one object that all rounds share. */
const loadedModules = mapPer<readonly string[], string, { sources: (SourceFile | undefined)[]; module: Module }>();

const SOURCE_ARGUMENT = /source(?:"(?=\s*:)|[\s=:]|\/\*.*?\*\/)*"([^"\n]*)"/g;

/** What may be a module's source, found without parsing. */
const possibleSources = memoize(({ text }: SourceFile) =>
  text.includes("module") ? Array.from(text.matchAll(SOURCE_ARGUMENT), ([, source = ""]) => source) : [],
);

export class Project {
  private readonly modules = new Map<string, Module>();
  private readonly calls = new Map<Module, ModuleCall[]>();
  private readonly callers = new Map<Module, ModuleCall[]>();
  private possibleCallers: Map<string, Set<string>> | undefined;
  private linkedFrom: Map<string, string[]> | undefined;

  constructor(readonly workspace: Workspace) {}

  /** Each directory that is a module, with the paths of its configuration files. */
  get directories(): ReadonlyMap<string, readonly string[]> {
    return configFiles(this.workspace.files);
  }

  module(directory: string): Module {
    return entry(this.modules, directory, () => {
      const paths = this.directories.get(directory) ?? [];
      const sources = paths.map((path) => this.workspace.read(path));
      const loaded = loadedModules(this.workspace.files);
      const known = loaded.get(directory);
      if (known?.sources.every((source, index) => source === sources[index])) return known.module;
      const module = loadModule(this.workspace, directory, paths);
      loaded.set(directory, { sources, module });
      return module;
    });
  }

  /** The modules with a file that passes a cheap test of its text. Memoize the test: every round asks again. */
  modulesWhere(isWorthParsing: (file: SourceFile) => boolean): Module[] {
    const passes = (path: string) => {
      const file = this.workspace.read(path);
      return file !== undefined && isWorthParsing(file);
    };
    return [...this.directories].filter(([, paths]) => paths.some(passes)).map(([directory]) => this.module(directory));
  }

  /** More than one where symbolic links share the file. */
  modulesHolding({ path }: Pick<Document, "path">): Module[] {
    this.linkedFrom ??= groupBy([...this.directories.values()].flat(), (link) => this.workspace.realPath(link));
    const directories = new Set(this.linkedFrom.get(path)?.map((link) => posix.dirname(link)));
    return [...directories].map((directory) => this.module(directory));
  }

  callsIn(caller: Module): readonly ModuleCall[] {
    return entry(this.calls, caller, () =>
      [...caller.definitions.values()]
        .filter(({ parts }) => parts[0].block.type === "module")
        .map((definition) => this.describeCall(caller, definition)),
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
      this.modulesThatMayCall(callee).flatMap((caller) =>
        this.callsIn(caller).filter(({ directory }) => directory === callee.directory),
      ),
    );
  }

  /** Files that do not parse and seem to call the module. */
  brokenCallersOf(callee: Module): BrokenFile[] {
    return this.modulesThatMayCall(callee).flatMap(({ directory, broken }) =>
      broken.filter(({ text, finding }) =>
        (text === undefined ? [] : possibleSources({ path: finding.at.file, text })).some(
          (source) => this.resolveSource(directory, source) === callee.directory,
        ),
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
      for (const call of this.callsIn(caller)) found.add(this.calleeOf(call) ?? module);
    }
    return [...found];
  }

  /** The modules that nothing calls and from which this one is reached; itself, if nothing calls it. */
  rootsOf(module: Module): Module[] {
    return this.withCallers(module).filter((candidate) => this.callsTo(candidate).length === 0);
  }

  /** The directory of the module that a source names, with or without the `./` that 0.11 did not need. */
  resolveSource(from: string, source: string): string | undefined {
    if (source === "" || source.includes(":") || source.startsWith("/")) return undefined;
    const path = posix.join(from, source.replace(/\\+/g, "/")).replace(/(?<=.)\/$/, "");
    const directory = this.directories.has(path) ? path : this.workspace.realPath(path);
    return this.directories.has(directory) ? directory : undefined;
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
    this.possibleCallers ??= this.findPossibleCallers();
    return Array.from(this.possibleCallers.get(callee.directory) ?? [], (directory) => this.module(directory));
  }

  private findPossibleCallers(): Map<string, Set<string>> {
    const callers = new Map<string, Set<string>>();
    for (const [directory, paths] of this.directories) {
      for (const path of paths) {
        const file = this.workspace.read(path);
        for (const source of file ? possibleSources(file) : []) {
          const callee = this.resolveSource(directory, source);
          if (callee !== undefined) entry(callers, callee, () => new Set()).add(directory);
        }
      }
    }
    return callers;
  }
}

export const projectOf = memoize((workspace: Workspace) => new Project(workspace));
