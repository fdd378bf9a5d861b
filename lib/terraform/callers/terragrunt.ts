// Terragrunt's units, and the modules that they run. No fix changes which that is, so the first tree shows them.
import { posix } from "node:path";
import { lazy } from "../../core/lazy.ts";
import { entry, groupBy, mapPer, memoize } from "../../core/memo.ts";
import type { Workspace } from "../../core/transform.ts";
import type { Block } from "../../hcl/syntax/ast.ts";
import type { Document } from "../../hcl/syntax/document.ts";
import { attributeOf } from "../../hcl/syntax/query.ts";
import { ancestorsOf, moduleDirectories, sourcesIn } from "../directories.ts";
import { type BrokenFile, loadModule, type Module } from "../module.ts";
import { ANCHOR, pathMatcher, UNKNOWN } from "../patterns.ts";
import {
  type Constant,
  evaluate,
  type Field,
  fieldOf,
  fieldsOf,
  fieldWith,
  localsIn,
  type Scope,
  textsOf,
} from "./constants.ts";
import { endingIn, fittingDirectories, followSource, ownRemote, remoteSource } from "./sources.ts";

export interface Unit {
  /** Of its terragrunt.hcl. */
  readonly path: string;
  /** Terragrunt copies the files here into the module. */
  readonly directory: string;
  /** The directories of the modules that it may run. If that is not certain, its own stands for one that is not on the disk. */
  readonly modules: readonly string[];
  /** Whether its source was followed, so that it surely runs that one module. */
  readonly isCertain: boolean;
  /** Whether its files may be copied into a module whose code is not known. */
  readonly hasUnseenModule: boolean;
  /** Its own file, those that it includes and those whose `generate` blocks it takes. */
  readonly files: readonly Document[];
  /** Those of them that cannot be read, and so may generate or pass anything. */
  readonly broken: readonly BrokenFile[];
  /** The `generate` blocks of all its files. */
  readonly generates: readonly { readonly file: Document; readonly block: Block }[];
  /** By name. Those of included files are there too, since a deep merge keeps both. */
  readonly inputs: () => ReadonlyMap<string, readonly Field[]>;
}

const UNIT_FILE = /(?:^|\/)terragrunt\.hcl(?:\.json)?$/;
const OTHER_HCL = /\.(?:tftest|tofutest|tfmock|tofumock|tfquery|tfcomponent|tfstack|tfdeploy|lock|pkr|tflint)\.hcl$/;

/** The units that run the module in a directory, or may do so. */
export function unitsRunning({ original }: Workspace, directory: string): readonly Unit[] {
  return unitsByModule(original).get(directory) ?? [];
}

const unitsByModule = memoize((workspace: Workspace) => {
  const units = new Map<string, Unit[]>();
  for (const unit of unitsIn(workspace)) for (const module of unit.modules) entry(units, module, () => []).push(unit);
  return units;
});

/** The unit whose terragrunt.hcl is in a directory. */
export function unitAt({ original }: Workspace, directory: string): Unit | undefined {
  return unitsByDirectory(original).get(directory);
}

const unitsByDirectory = memoize(
  (workspace: Workspace) =>
    new Map(unitsIn(workspace).flatMap((unit) => (UNIT_FILE.test(unit.path) ? [[unit.directory, unit]] : []))),
);

const configFiles = memoize(({ files }: Workspace) =>
  files.filter((path) => /\.hcl(?:\.json)?$/.test(path) && !OTHER_HCL.test(path)),
);

/** A file with a source that no unit is seen to include counts as a unit too: one may include it by a computed path. */
export const unitsIn = memoize((workspace: Workspace): Unit[] => {
  const units = possibleUnits(workspace);
  const included = new Set(units.flatMap(({ files }) => files.slice(1).map(({ path }) => path)));
  return [
    ...units.filter(({ path, directory }) => !included.has(path) || isModuleWithUnit(workspace, directory, path)),
    ...workspace.files.flatMap((path) => (path.endsWith("terraform.tfvars") && oldUnit(workspace, path)) || []),
  ];
});

/** Each terragrunt.hcl that others include, and that could also be run by itself, by the directory of its module. */
export const includedUnitsIn = memoize((workspace: Workspace): ReadonlyMap<string | undefined, readonly Unit[]> => {
  const units = new Set(unitsIn(workspace));
  const included = possibleUnits(workspace).filter(
    (one) => !units.has(one) && one.isCertain && UNIT_FILE.test(one.path),
  );
  return groupBy(included, ({ modules }) => modules[0]);
});

const possibleUnits = memoize((workspace: Workspace) =>
  configFiles(workspace)
    .filter((path) => UNIT_FILE.test(path) || /\bterraform\b[^]*\bsource\b/.test(workspace.read(path)?.text ?? ""))
    .map((path) => readUnit(workspace, path)),
);

/** Before Terragrunt 0.19 a unit was a `terragrunt` object in terraform.tfvars, whose other values are its inputs. */
function oldUnit(workspace: Workspace, path: string): Unit | undefined {
  const text = workspace.read(path)?.text ?? "";
  if (!/^[ \t]*terragrunt\s*(?:=\s*)?\{/m.test(text)) return undefined;
  const directory = posix.dirname(path);
  const modules = sourcesIn(text).flatMap(
    (source) => followSource(workspace, directory, source) ?? mayBeNamed(workspace, path, source),
  );
  const empty = { files: [], broken: [], generates: [], inputs: () => new Map() };
  return { path, directory, modules: [...new Set(modules)], isCertain: false, hasUnseenModule: false, ...empty };
}

function isModuleWithUnit(workspace: Workspace, directory: string, path: string): boolean {
  return UNIT_FILE.test(path) && moduleDirectories(workspace).has(directory);
}

function readUnit(workspace: Workspace, path: string): Unit {
  const directory = posix.dirname(path);
  const configs = new Configs(workspace, directory);
  const own = configs.at(path);
  const guessedIncludes = own.module.broken.flatMap(({ text }) => mayInclude(workspace, directory, text));
  const includes = configs.includedBy(own);
  const scopes = [own, ...includes.map(({ scope }) => scope), ...guessedIncludes.map((one) => configs.at(one))];
  const holders = [...new Set([...scopes, ...scopes.flatMap((scope) => configs.generatingFor(scope))])];
  const broken = holders.flatMap(({ module }) => module.broken);
  const stated = scopes.map(sourcesOf).filter(({ length }) => length > 0);
  const isGuessed = includes.some((include) => include.isGuessed);
  const inForce = isGuessed && sourcesOf(own).length === 0 ? stated.flat() : (stated[0] ?? []);
  const guessed = broken.flatMap(({ text }) => (text === undefined ? [UNKNOWN] : sourcesIn(text)));
  const isUnit = UNIT_FILE.test(path);
  const sources = [...(inForce.length === 0 && isUnit ? ["."] : inForce), ...guessed];
  // Without a source it runs its own directory, where all the code may be generated.
  const followed = sources.map((source) => (source === "." ? directory : followSource(workspace, directory, source)));
  const modules = sources.flatMap((source, index) => followed[index] ?? mayBeNamed(workspace, path, source));
  const isCertain = sources.length === 1 && followed[0] !== undefined && guessed.length === 0 && !isGuessed;
  const hasUnseenModule = isUnit && !isCertain && (modules.length === 0 || modules.some((one) => one !== directory));
  const inputs = () => {
    const byName = groupBy(fieldsOf(scopes.flatMap((scope) => argumentIn(scope, "inputs").values())), ([name]) => name);
    return new Map(Array.from(byName, ([name, fields]) => [name, fields.map(([, field]) => field)]));
  };
  return {
    path,
    directory,
    modules: [...new Set(hasUnseenModule ? [...modules, directory] : modules)],
    isCertain,
    hasUnseenModule,
    files: holders.flatMap(({ module }) => module.files),
    broken,
    generates: holders.flatMap(({ module }) => module.blocksOfType("generate")),
    inputs: lazy(inputs, new Map()),
  };
}

function sourcesOf(scope: Scope): string[] {
  return scope.module.blocksOfType("terraform").flatMap(({ file, block }) => {
    const node = attributeOf(block.body, "source")?.value;
    return node ? textsOf(evaluate(scope, file, node)) : [];
  });
}

/** For a unit that does not parse: the files above it that its text names. */
function mayInclude(workspace: Workspace, directory: string, text: string | undefined): string[] {
  const isNamed = (path: string) => UNIT_FILE.test(path) || (text?.includes(posix.basename(path)) ?? true);
  return (text?.includes("include") === false ? [] : ancestorsOf(directory).slice(1))
    .flatMap((above) => workspace.filesIn(above))
    .filter((path) => path.endsWith(".hcl") && !OTHER_HCL.test(path) && isNamed(path));
}

/** Units mostly fetch their modules, from this very repository too, under a name that a clone need not have. */
function mayBeNamed(workspace: Workspace, path: string, source: string): readonly string[] {
  const own = ownRemote(workspace, path, source);
  if (own !== undefined) return [own];
  const remote = source.startsWith(".") || source.startsWith(ANCHOR) ? undefined : remoteSource(source);
  if (remote) return endingIn(workspace, remote.folder);
  // A relative source starts from the unit that includes the file, or from where a Terragrunt stack copies it to.
  const isMoved = source.startsWith(".") && !(UNIT_FILE.test(path) && source.includes(UNKNOWN));
  return fittingDirectories(workspace, posix.dirname(path), isMoved ? `${UNKNOWN}/${source}` : source);
}

function argumentIn(scope: Scope, name: string): Field {
  const [file] = scope.module.files;
  const attribute = file && attributeOf(file.body, name);
  return attribute ? fieldOf(scope, { file, attribute }) : fieldWith();
}

const parsed = mapPer<Workspace, string, Module>();

/** The files of one unit. Terragrunt's functions give paths from the unit's directory, whichever file calls them. */
class Configs {
  private readonly scopes = new Map<string, Scope>();

  constructor(
    private readonly workspace: Workspace,
    private readonly directory: string,
  ) {}

  at(path: string): Scope {
    return entry(this.scopes, path, () => {
      const home = posix.dirname(path);
      const includes = lazy(() => this.includedBy(scope), []);
      const locals = lazy(() => localsIn(scope), UNKNOWN);
      const exposed = () => new Map(includes().map(({ label, scope: other }) => [label, fieldWith(whole(other))]));
      const scope: Scope = {
        module: entry(parsed(this.workspace), path, () => loadModule(this.workspace, home, [path])),
        named: (name) => (name === "local" ? locals() : name === "include" ? exposed() : undefined),
        call: (name, args) => {
          const parent = () => (home === this.directory ? (includes()[0]?.scope.module.directory ?? home) : home);
          if (name === "read_terragrunt_config") return this.read(args[0] ?? UNKNOWN);
          return args.some((arg) => arg.includes(UNKNOWN)) ? undefined : this.call(name, args[0], parent);
        },
      };
      return scope;
    });
  }

  includedBy(scope: Scope): { label: string; scope: Scope; isGuessed: boolean }[] {
    return scope.module.blocksOfType("include").flatMap(({ file, block }) => {
      const node = attributeOf(block.body, "path")?.value;
      const paths = textsOf(node ? evaluate(scope, file, node) : []);
      const isGuessed = paths.length > 1 || paths.some((path) => path.includes(UNKNOWN));
      const label = block.labels[0]?.value ?? "";
      return paths.flatMap((path) => this.fitting(path)).map((other) => ({ label, scope: other, isGuessed }));
    });
  }

  /** The files whose blocks a `generate` argument may take, as in `generate = local.common.generate`. */
  generatingFor(scope: Scope): Scope[] {
    const values = argumentIn(scope, "generate").values();
    // Evaluating it opens the files that it reads.
    for (const [, field] of fieldsOf(values)) field.values();
    const mayGenerate = ({ module }: Scope) => module.broken.length + module.blocksOfType("generate").length > 0;
    return values.length > 0 ? [...this.scopes.values()].filter(mayGenerate) : [];
  }

  private read(path: string): Constant | undefined {
    const [scope] = this.fitting(path);
    return scope && !path.includes(UNKNOWN) ? whole(scope) : undefined;
  }

  /** The file at a path, or the shared files that fit what is known of it. */
  private fitting(path: string): Scope[] {
    if (!path.includes(UNKNOWN)) return [this.at(this.resolve(path))];
    const fits = pathMatcher(UNKNOWN + path.replace(ANCHOR, "").replace(/^.*\.\.(?=\/)|^\.(?=\/)/s, ""));
    const above = ancestorsOf(this.directory).slice(1);
    return configFiles(this.workspace)
      .filter((one) => fits(`/${one}`) && (!UNIT_FILE.test(one) || above.includes(posix.dirname(one))))
      .map((one) => this.at(one));
  }

  private resolve(path: string): string {
    return path.startsWith(ANCHOR) ? posix.join(".", path.slice(1)) : posix.join(this.directory, path);
  }

  private call(name: string, arg: string | undefined, parent: () => string): Constant | undefined {
    const { workspace, directory } = this;
    const top = () => workspace.repositoryOf(posix.join(directory, "terragrunt.hcl")).root;
    switch (name) {
      case "get_terragrunt_dir":
      case "get_original_terragrunt_dir":
        return absolute(directory);
      case "get_parent_terragrunt_dir":
        return arg === undefined ? absolute(parent()) : undefined;
      case "get_repo_root":
        return absolute(top());
      case "get_path_to_repo_root":
        return relative(directory, top());
      case "get_path_from_repo_root":
        return relative(top(), directory);
      case "path_relative_to_include":
        return arg === undefined ? relative(parent(), directory) : undefined;
      case "path_relative_from_include":
        return arg === undefined ? relative(directory, parent()) : undefined;
      case "find_in_parent_folders": {
        const paths = ancestorsOf(directory).map((above) => posix.join(above, arg ?? "terragrunt.hcl"));
        const found = paths.slice(1).find((path) => workspace.exists(path));
        return found ? absolute(found) : `${UNKNOWN}/${arg ?? "terragrunt.hcl"}`;
      }
      case "abspath":
        return arg && absolute(this.resolve(arg));
      case "dirname":
      case "basename":
        return arg === ANCHOR ? undefined : arg && posix[name](arg);
      default:
        return undefined;
    }
  }
}

function whole(scope: Scope): Constant {
  return new Map([
    ["locals", fieldWith(scope.named("local") ?? UNKNOWN)],
    ["inputs", argumentIn(scope, "inputs")],
  ]);
}

function absolute(path: string): string {
  return path === "." ? ANCHOR : `${ANCHOR}/${path}`;
}

function relative(from: string, to: string): string {
  return posix.relative(`/${from}`, `/${to}`) || ".";
}
