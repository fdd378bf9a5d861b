// Reads the files that options name, such as saved plans.
import fs from "node:fs";
import path from "node:path";
import { UsageError } from "../core/errors.ts";
import { decodeOutput } from "../core/json.ts";
import { declaredOptions, flagOf } from "../core/options.ts";
import type { Evidence, Transform, Workspace } from "../core/transform.ts";
import type { Scope } from "../disk/scopes.ts";
import { ancestry, relative } from "../disk/paths.ts";
import { orUsageError } from "./files.ts";

type ByOption = Workspace["evidence"];

export interface FileSource {
  readonly exists: (file: string) => boolean;
  readonly read: (file: string) => string;
}

export function filesUnder(cwd: string): FileSource {
  return {
    exists: (file) => fs.existsSync(path.resolve(cwd, file)),
    read: (file) => decodeOutput(fs.readFileSync(path.resolve(cwd, file))),
  };
}

/** Each value is `[DIR=]FILE`. The directories stay as they were given, and `home` stands for a missing one. */
export function readEvidence(
  settings: { readonly transforms: readonly Transform[] },
  files: FileSource,
  home = ".",
): Map<string, readonly Evidence[]> {
  const declared = declaredOptions(settings.transforms);
  const evidence = new Map<string, readonly Evidence[]>();
  for (const [name, values] of Object.entries(settings)) {
    if (declared[name]?.type !== "files" || !Array.isArray(values)) continue;
    const flag = `--${flagOf(name)}`;
    const read = (value: string): Evidence => {
      const equals = files.exists(value) ? -1 : value.indexOf("=");
      const [directory, file] = [equals > 0 ? value.slice(0, equals) : home, value.slice(equals + 1)];
      if (file === "") throw new UsageError(`${flag} takes FILE or DIR=FILE, not "${value}".`);
      const text = orUsageError(`${flag} names ${file}, which cannot be read`, () => files.read(file));
      return { path: file, text, directory: path.posix.join(directory.replaceAll(path.sep, "/"), ".") };
    };
    evidence.set(name, values.map(read));
  }
  return evidence;
}

/** What is about one of several trees, with directories from its root. What is about none goes to each. */
export function evidenceFor(scope: Scope, scopes: readonly Scope[], evidence: ByOption, cwd: string): ByOption {
  const placed = (one: Evidence): Evidence[] => {
    const given = path.resolve(cwd, one.directory);
    const directory = fs.existsSync(given) ? fs.realpathSync.native(given) : given;
    const [owner = scope] = ancestry(directory).flatMap((above) => scopes.filter(({ root }) => root === above));
    return owner === scope ? [{ ...one, directory: relative(scope.root, directory) }] : [];
  };
  return new Map(Array.from(evidence, ([name, all]) => [name, all.flatMap(placed)]));
}

/** As `verify` reads them: the variable files together are one state of each root, and a lone root needs no `DIR=`. */
export function withStateEvidence<
  Settings extends { transforms: readonly Transform[]; cwd?: string; evidence?: ByOption },
>(settings: Settings, roots: readonly string[], varFiles: readonly string[] = []): Settings {
  const source = filesUnder(settings.cwd ?? ".");
  const evidence = new Map(settings.evidence ?? readEvidence(settings, source, roots.length === 1 ? roots[0] : "."));
  if (varFiles.length === 0) return { ...settings, evidence };
  const parts = roots.flatMap((root) => {
    const found = varFiles
      .flatMap((file) => findVarFile(file, root) ?? [])
      .map((file) => relative(process.cwd(), file));
    const given = { transforms: settings.transforms, varFile: found };
    return readEvidence(given, filesUnder("."), root).get("varFile") ?? [];
  });
  return {
    ...settings,
    evidence: evidence.set(
      "varFile",
      parts.map((part) => ({ ...part, isPartial: true })),
    ),
  };
}

/** `verify` looks in the working directory, and then in the root module. */
export function findVarFile(given: string, root: string): string | undefined {
  return [path.resolve(given), path.resolve(root, given)].find((place) => fs.existsSync(place));
}
