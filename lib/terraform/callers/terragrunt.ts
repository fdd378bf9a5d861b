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
import { ANCHOR, UNKNOWN } from "../patterns.ts";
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
  /** The directories of the modules that it may run. */
  readonly modules: readonly string[];
  /** Whether its source was followed, so that it surely runs that one module. */
  readonly isCertain: boolean;
  /** Its own file and those that it includes. */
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

/** A file with a source that no unit is seen to include counts as a unit too: one may include it by a computed path. */
export const unitsIn = memoize((workspace: Workspace): Unit[] => {
  const paths = workspace.files.filter((path) => /\.hcl(?:\.json)?$/.test(path) && !OTHER_HCL.test(path));
  const units = paths
    .filter((path) => UNIT_FILE.test(path) || /\bterraform\b[^]*\bsource\b/.test(workspace.read(path)?.text ?? ""))
    .map((path) => readUnit(workspace, path));
  const included = new Set(units.flatMap(({ files }) => files.slice(1).map(({ path }) => path)));
  return units.filter(({ path, directory }) => !included.has(path) || isModuleWithUnit(workspace, directory, path));
});

function isModuleWithUnit(workspace: Workspace, directory: string, path: string): boolean {
  return UNIT_FILE.test(path) && moduleDirectories(workspace).has(directory);
}

function readUnit(workspace: Workspace, path: string): Unit {
  const directory = posix.dirname(path);
  const configs = new Configs(workspace, directory);
  const own = configs.at(path);
  const guessedIncludes = own.module.broken.flatMap(({ text }) => mayInclude(workspace, directory, text));
  const scopes = [
    own,
    ...configs.includedBy(own).map(({ scope }) => scope),
    ...guessedIncludes.map((one) => configs.at(one)),
  ];
  const blocks = (type: string) =>
    scopes.flatMap((scope) => scope.module.blocksOfType(type).map((placed) => ({ ...placed, scope })));
  const broken = scopes.flatMap(({ module }) => module.broken);
  const [stated] = blocks("terraform").flatMap(({ scope, file, block }) => {
    const node = attributeOf(block.body, "source")?.value;
    return node ? [textsOf(evaluate(scope, file, node))] : [];
  });
  const guessed = broken.flatMap(({ text }) => (text === undefined ? [UNKNOWN] : sourcesIn(text)));
  const sources = [...(stated ?? (UNIT_FILE.test(path) ? ["."] : [])), ...guessed];
  const followed = sources.map((source) => followSource(workspace, directory, source));
  const modules = sources.flatMap((source, index) => followed[index] ?? mayBeNamed(workspace, path, source));
  const inputs = () => {
    const byName = groupBy(fieldsOf(scopes.flatMap((scope) => inputsIn(scope).values())), ([name]) => name);
    return new Map(Array.from(byName, ([name, fields]) => [name, fields.map(([, field]) => field)]));
  };
  return {
    path,
    directory,
    modules: [...new Set(modules)],
    isCertain: sources.length === 1 && followed[0] !== undefined && guessed.length === 0,
    files: scopes.flatMap(({ module }) => module.files),
    broken,
    generates: blocks("generate").map(({ file, block }) => ({ file, block })),
    inputs: lazy(inputs, new Map()),
  };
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
  const isShared = !UNIT_FILE.test(path) && source.startsWith(".");
  // A relative source in a shared file starts from the unit that includes it.
  return fittingDirectories(workspace, posix.dirname(path), isShared ? `${UNKNOWN}/${source}` : source);
}

function inputsIn(scope: Scope): Field {
  const [file] = scope.module.files;
  const attribute = file && attributeOf(file.body, "inputs");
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
          return args.some((arg) => arg.includes(UNKNOWN)) ? undefined : this.call(name, args[0], parent);
        },
      };
      return scope;
    });
  }

  includedBy(scope: Scope): { label: string; scope: Scope }[] {
    return scope.module.blocksOfType("include").flatMap(({ file, block }) => {
      const node = attributeOf(block.body, "path")?.value;
      return textsOf(node ? evaluate(scope, file, node) : [])
        .filter((path) => !path.includes(UNKNOWN))
        .map((path) => ({ label: block.labels[0]?.value ?? "", scope: this.at(this.resolve(path)) }));
    });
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
        return found && absolute(found);
      }
      case "read_terragrunt_config":
        return arg && whole(this.at(this.resolve(arg)));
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
    ["inputs", inputsIn(scope)],
  ]);
}

function absolute(path: string): string {
  return path === "." ? ANCHOR : `${ANCHOR}/${path}`;
}

function relative(from: string, to: string): string {
  return posix.relative(`/${from}`, `/${to}`) || ".";
}
