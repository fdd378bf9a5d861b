// Which Go packages a change bears on.
import path from "node:path";
import { itemsOf, member, parseJson, stringIn } from "../../../core/json.ts";
import { type Failure, isFailure } from "../result.ts";
import type { GoSandbox, Side } from "./go.ts";

export interface Reach {
  /** The import paths of the packages that changed, and of those that import one, if only in a test. */
  readonly affected: readonly string[];
  /** The changed files whose package is part of the provider's binary. */
  readonly linked: readonly string[];
}

const IMPORTS = ["Imports", "TestImports", "XTestImports"];
const FIELDS = ["ImportPath", "Dir", "Deps", ...IMPORTS].join();

/** In the version that is loaded. `changed` has real paths. */
export async function reachOf(sandbox: GoSandbox, side: Side, changed: readonly string[]): Promise<Reach | Failure> {
  const { mirror, modules, provider } = sandbox;
  // With -e, a package that is no concern of this change may lack a dependency.
  const listed = await sandbox.go(side, ["list", "-e", "-deps", `-json=${FIELDS}`, "./..."]);
  if (isFailure(listed)) return listed;
  const packages = itemsOf(
    parseJson(`[${listed.stdout.replace(/^\}(?=\s*\{)/gm, "},")}]`, "The output of `go list`"),
  ).map((one) => ({
    name: stringIn(one, "ImportPath") ?? "",
    directory: stringIn(one, "Dir") ?? "",
    imports: IMPORTS.flatMap((field) => itemsOf(member(one, field))),
    dependencies: itemsOf(member(one, "Deps")),
  }));
  const byDirectory = new Map(packages.map((one) => [one.directory, one]));
  const packageOf = (file: string) => byDirectory.get(mirror.pathOf(path.dirname(file)))?.name;
  const edited = new Set<unknown>(changed.filter((file) => file.endsWith(".go")).map(packageOf));
  const isOwn = (directory: string) =>
    modules.some((module) => `${directory}${path.sep}`.startsWith(mirror.pathOf(module) + path.sep)) &&
    !path.relative(mirror.pathOf(provider.module), directory).split(path.sep).includes("vendor");
  const main = byDirectory.get(mirror.pathOf(provider.main));
  const inBinary = new Set(main ? [main.name, ...main.dependencies] : []);
  return {
    affected: packages
      .filter(({ name, imports }) => edited.has(name) || imports.some((imported) => edited.has(imported)))
      .filter(({ directory }) => isOwn(directory))
      .map(({ name }) => name),
    linked: changed.filter((file) => inBinary.has(packageOf(file))),
  };
}
