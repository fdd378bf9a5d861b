// The modules of a tree and the calls between them. Nothing is parsed before it is asked for.
import type { Block } from "../hcl/syntax/ast.ts";
import { type Document, parseBriefly } from "../hcl/syntax/document.ts";
import { attributeOf, blocksOf, stringValue } from "../hcl/syntax/query.ts";
import { entry, type Latest, latest, mapPer, memoize } from "../core/memo.ts";
import type { SourceFile } from "../core/source.ts";
import type { Workspace } from "../core/transform.ts";
import { constantsIn, textsOf } from "./callers/constants.ts";
import { type Fetched, fetchedFor, fetchersOf } from "./callers/fetched.ts";
import { directoriesNamed, fittingDirectories, followSource } from "./callers/sources.ts";
import { joinsOf, unitMembersOf } from "./callers/unit-files.ts";
import {
  changedDirectories,
  configFilesIn,
  directoriesHolding,
  directoriesWhere,
  type DirectoryTest,
  moduleDirectories,
  possibleCalls,
  possibleSources,
  resolveSource,
  sourcesAt,
} from "./directories.ts";
import {
  argumentOf,
  argumentsOf,
  type BrokenFile,
  type Definition,
  loadModule,
  type Module,
  nameOf,
} from "./module.ts";
import { UNKNOWN } from "./patterns.ts";
import { viewsOf } from "./views.ts";

export interface ModuleCall {
  readonly caller: Module;
  readonly name: string;
  readonly definition: Definition;
  /** Undefined unless the source is a path that surely leads to one module. */
  readonly directory: string | undefined;
  /** The copies of a remote module that `init` has made, one for each root. */
  readonly fetched: readonly Fetched[];
  /** Where the source cannot be followed, the directories that fit what is known of it. */
  readonly fitting: readonly string[];
}

const META_ARGUMENTS = new Set(["source", "version", "count", "for_each", "providers", "depends_on"]);

/** A module whose files have not changed is kept from round to round, and with it all that is cached by it. */
const latestModules = mapPer<Workspace, string, Latest<Module>>();

const fileTests = memoize((passes: (file: SourceFile) => boolean): DirectoryTest => {
  const cached = memoize(passes);
  return (workspace, paths) => sourcesAt(workspace, paths).some((file) => file && cached(file));
});

const calls = new WeakMap<Module, ModuleCall[]>();
const callsByDefinition = new WeakMap<Definition, ModuleCall>();

const byCallee = memoize((made: readonly ModuleCall[]) => {
  const index = new Map<string, ModuleCall[]>();
  for (const call of made)
    for (const directory of new Set([...followed(call), ...call.fitting])) entry(index, directory, () => []).push(call);
  return index;
});

function followed({ directory, fetched }: ModuleCall): string[] {
  return directory === undefined ? fetched.map((copy) => copy.directory) : [directory];
}

/** All that the call's source may be, to Terraform and to OpenTofu. */
function sourcesOf(caller: Module, { address }: Definition): string[] {
  const sources = viewsOf(caller).flatMap((view) => {
    const written = argumentOf(view.definitions.get(address), "source");
    return written ? textsOf(constantsIn(view, written)) : [];
  });
  return [...new Set(sources)];
}

/** Whether a variable may make the source a path, whatever it was when `init` ran. */
function mayBePath(source: string): boolean {
  return source.includes(UNKNOWN) && !/^\w/.test(source);
}

/** Whether the module takes the call's arguments, and needs no others. */
function fits({ caller, definition }: ModuleCall, callee: Module): boolean {
  if (callee.directory === caller.directory) return false;
  if (callee.broken.length > 0) return true;
  const passed = argumentsOf(definition);
  const isSet = (variable: Definition) => passed.has(nameOf(variable)) || argumentOf(variable, "default");
  return (
    [...passed.keys()].every((name) => META_ARGUMENTS.has(name) || callee.definitions.has(`var.${name}`)) &&
    (caller.broken.length > 0 || [...callee.definitions.ofType("variable").values()].every(isSet))
  );
}

/** By directory, the modules that a file which does not parse seems to call. */
const brokenCalls = mapPer<Workspace, BrokenFile, ReadonlySet<string>>();

/** From a module's directory to those that seem to call it. Only a computed source has its module parsed. */
const possibleCallers = memoize((original: Workspace) => {
  const project = projectOf(original);
  const callers = new Map<string, Set<string>>();
  const computing = new Set<string>();
  const add = (callee: string, caller: string) => entry(callers, callee, () => new Set()).add(caller);
  for (const { directory, path, source, callee } of possibleCalls(original)) {
    if (callee !== undefined) add(callee, directory);
    else if (!computing.has(directory) && isComputed(original, directory, source, original.read(path)))
      computing.add(directory);
  }
  for (const directory of computing) {
    const caller = project.module(directory);
    for (const callee of byCallee(project.callsIn(caller)).keys()) add(callee, directory);
    for (const file of caller.broken) for (const callee of calledBy(original, directory, file)) add(callee, directory);
  }
  return callers;
});

function isComputed(original: Workspace, directory: string, source: string, file: SourceFile | undefined): boolean {
  if (!source.includes(UNKNOWN)) return fittingDirectories(original, directory, source).length > 0;
  return !file || !hasPlainSources(file);
}

/** Whether `possibleSources` has the source of each call as it is. Most computed sources are a resource's argument. */
const hasPlainSources = memoize((file: SourceFile): boolean => {
  const parsed = parseBriefly(file);
  const found = new Set(possibleSources(file).filter((source) => !source.includes(UNKNOWN)));
  const isFound = ({ body }: Block) => found.has(stringValue(attributeOf(body, "source")?.value) ?? UNKNOWN);
  return parsed.ok && blocksOf(parsed.root.body, "module").every(isFound);
});

function calledBy({ original }: Workspace, from: string, file: BrokenFile): ReadonlySet<string> {
  return entry(brokenCalls(original), file, () => {
    const sources = file.text === undefined ? [UNKNOWN] : possibleSources({ text: file.text });
    const named = (source: string) => directoriesNamed(original, from, source);
    return new Set(sources.flatMap(named).filter((directory) => directory !== from));
  });
}

export class Project {
  private readonly modules = new Map<string, Module>();
  private readonly holders = new Map<string, Module[]>();
  private readonly callers = new Map<Module, ModuleCall[]>();
  private readonly unresolved = new Map<Module, ModuleCall[]>();
  private readonly possible = new Map<Module, ModuleCall[]>();
  private readonly brokenCallers = new Map<Module, BrokenFile[]>();
  private readonly callees = new Map<Module, Module[]>();

  constructor(readonly workspace: Workspace) {}

  /** Each directory that is a module, with the paths of its configuration files. */
  get directories(): ReadonlyMap<string, readonly string[]> {
    return moduleDirectories(this.workspace);
  }

  /** For the directory of a Terragrunt unit, the module that its files join. */
  module(directory: string): Module {
    return entry(this.modules, directory, () => {
      const { workspace } = this;
      const paths = configFilesIn(workspace, directory);
      const { original } = workspace;
      const joins = joinsOf(original);
      const home = joins.homes.get(directory);
      if (home !== undefined) return this.module(home);
      const joined = [...(joins.paths.get(directory) ?? [])];
      const load = () => loadModule(workspace, directory, paths, unitMembersOf(workspace, directory));
      if (workspace === original) return load();
      const isChanged = (path: string) => workspace.read(path) !== original.read(path);
      if (!changedDirectories(workspace).has(directory) && !joined.some(isChanged))
        return projectOf(original).module(directory);
      const sources = [...sourcesAt(workspace, paths), ...sourcesAt(workspace, joined)];
      return latest(latestModules(original), directory, sources, load);
    });
  }

  /** The modules with a file that passes a cheap test of its text. Keep one function for all rounds, so that its answers are cached. */
  modulesWhere(isWorthParsing: (file: SourceFile) => boolean): Module[] {
    const { workspace } = this;
    const passes = fileTests(isWorthParsing);
    const generating = [...joinsOf(workspace.original).generating].flatMap(([path, served]) =>
      passes(workspace, [path], path) ? [...served] : [],
    );
    return this.modulesAt([...directoriesWhere(workspace, passes), ...generating]);
  }

  private modulesAt(directories: Iterable<string>): Module[] {
    return [...new Set(Array.from(directories, (directory) => this.module(directory)))];
  }

  /** More than one where symbolic links share the file. */
  modulesHolding({ path }: Pick<Document, "path">): Module[] {
    return entry(this.holders, path, () =>
      this.modulesAt(joinsOf(this.workspace.original).generating.get(path) ?? directoriesHolding(this.workspace, path)),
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

  /** The one module that a call loads: in the tree, outside it, or as `init` has fetched it. */
  calleeOf(call: ModuleCall | undefined): Module | undefined {
    const [directory] = call ? followed(call) : [];
    const isAmbiguous = call?.fetched.some(({ version }) => version !== call.fetched[0]?.version);
    return directory === undefined || isAmbiguous ? undefined : this.module(directory);
  }

  /** Every module that a call may load. Without a `calleeOf`, it may also be one that is not on the disk. */
  possibleCalleesOf(call: ModuleCall): Module[] {
    const fitting = call.fitting.map((directory) => this.module(directory)).filter((callee) => fits(call, callee));
    return [...followed(call).map((directory) => this.module(directory)), ...fitting];
  }

  /** The calls that surely load the module. */
  callsTo(callee: Module): readonly ModuleCall[] {
    return entry(this.callers, callee, () =>
      this.candidateCalls(callee).filter((call) => followed(call).includes(callee.directory)),
    );
  }

  /** The calls whose source cannot be followed, and which fit the module by its known text and their arguments. */
  unresolvedCallsTo(callee: Module): readonly ModuleCall[] {
    return entry(this.unresolved, callee, () =>
      this.candidateCalls(callee).filter((call) => call.fitting.length > 0 && fits(call, callee)),
    );
  }

  /** Both kinds of call. */
  possibleCallsTo(callee: Module): readonly ModuleCall[] {
    return entry(this.possible, callee, () => [...this.callsTo(callee), ...this.unresolvedCallsTo(callee)]);
  }

  /** The files, anywhere in the tree, that cannot be read or parsed and may call the module. */
  brokenCallersOf(callee: Module): readonly BrokenFile[] {
    return entry(this.brokenCallers, callee, () =>
      this.modulesThatMayCall(callee).flatMap(({ directory, broken }) =>
        broken.filter((file) => calledBy(this.workspace, directory, file).has(callee.directory)),
      ),
    );
  }

  /** The module and all that may call it, at any remove. */
  withCallers(module: Module): Module[] {
    const found = new Set([module]);
    for (const callee of found) for (const { caller } of this.possibleCallsTo(callee)) found.add(caller);
    return [...found];
  }

  /** The module and all that it may call, at any remove. */
  withCallees(module: Module): Module[] {
    const found = new Set([module]);
    for (const caller of found) for (const callee of this.calleesIn(caller)) found.add(callee);
    return [...found];
  }

  calleesIn(caller: Module): readonly Module[] {
    return entry(this.callees, caller, () => {
      const guessed = caller.broken.flatMap((file) => [...calledBy(this.workspace, caller.directory, file)]);
      const called = this.callsIn(caller).flatMap((call) => this.possibleCalleesOf(call));
      return [...new Set([...called, ...guessed.map((directory) => this.module(directory))])];
    });
  }

  /** The modules that nothing calls and from which this one is reached; itself, if nothing calls it. */
  rootsOf(module: Module): Module[] {
    return this.withCallers(module).filter((candidate) => this.callsTo(candidate).length === 0);
  }

  resolveSource(from: string, source: string): string | undefined {
    return resolveSource(this.workspace, from, source);
  }

  private describeCall(caller: Module, definition: Definition): ModuleCall {
    return entry(callsByDefinition, definition, () => {
      const { workspace } = this;
      const [from, name] = [caller.directory, nameOf(definition)];
      const sources = sourcesOf(caller, definition);
      const [source = "", ...others] = sources;
      const call = { caller, name, definition, directory: undefined, fetched: [], fitting: [] };
      if (others.length === 0) {
        const directory = followSource(workspace, from, source);
        if (directory !== undefined) return { ...call, directory };
        const constraint = stringValue(argumentOf(definition, "version")?.attribute.value);
        const fetched = fetchedFor(workspace, { from, name, source, constraint });
        if (fetched.length > 0 && !mayBePath(source)) return { ...call, fetched };
      }
      const named = (one: string) => directoriesNamed(workspace, from, one);
      return { ...call, fitting: [...new Set(sources.flatMap(named))] };
    });
  }

  private candidateCalls(callee: Module): ModuleCall[] {
    return this.modulesThatMayCall(callee).flatMap(
      (caller) => byCallee(this.callsIn(caller)).get(callee.directory) ?? [],
    );
  }

  private modulesThatMayCall({ directory }: Module): Module[] {
    const { original } = this.workspace;
    const callers = new Set([...(possibleCallers(original).get(directory) ?? []), ...fetchersOf(original, directory)]);
    return this.modulesAt([...callers, ...(joinsOf(original).callers.get(directory) ?? [])]);
  }
}

export const projectOf: (workspace: Workspace) => Project = memoize((workspace: Workspace) => new Project(workspace));
