// Terragrunt copies a unit's own files into the module that it runs, and generates more there. So they are part of it.
import { posix } from "node:path";
import { entry, memoize } from "../../core/memo.ts";
import { textOf } from "../../core/source.ts";
import type { Workspace } from "../../core/transform.ts";
import type { Block } from "../../hcl/syntax/ast.ts";
import type { Document } from "../../hcl/syntax/document.ts";
import { attributeOf, blocksOf, stringValue } from "../../hcl/syntax/query.ts";
import { filesFrom, moduleDirectories, possibleCalls, possibleSources } from "../directories.ts";
import { type BrokenFile, loadFile, type ModuleMember, topBlocksOf } from "../module.ts";
import { UNKNOWN } from "../patterns.ts";
import { referencesInBlock } from "../references.ts";
import { allGeneratesIn, type Generate, generatesIn, unreadGenerate } from "./generated.ts";
import { directoriesNamed } from "./sources.ts";
import { type Unit, unitsIn, unitsRunning } from "./terragrunt.ts";

interface Joins {
  /** From the directory of a unit to that of the module which its files are part of. */
  readonly homes: Map<string, string>;
  /** By a module's directory: the files of units that it is made from. */
  readonly paths: Map<string, Set<string>>;
  /** By a file with `generate` blocks: the directories of the modules that get their text. */
  readonly generating: Map<string, Set<string>>;
  /** From a module's directory to those that seem to call it in a unit's file, where a source starts from the module. */
  readonly callers: Map<string, Set<string>>;
}

export const joinsOf = memoize((original: Workspace): Joins => {
  const joins: Joins = { homes: new Map(), paths: new Map(), generating: new Map(), callers: new Map() };
  const add = (sets: Map<string, Set<string>>, key: string, value: string) =>
    entry(sets, key, () => new Set()).add(value);
  for (const unit of unitsIn(original)) {
    const holders = unit.files.filter((file) => generatesIn(file).length > 0).map(({ path }) => path);
    const generated = unit.files.flatMap(generatesIn).flatMap((one) => generatedSources(original, unit, one));
    for (const directory of unit.modules) {
      const own = ownPaths(original, unit, directory);
      if (own.length > 0 && belongsTo(original, unit)) joins.homes.set(unit.directory, directory);
      for (const path of holders) add(joins.generating, path, directory);
      for (const path of [...own, ...holders]) add(joins.paths, directory, path);
      const copied = own.flatMap((path) => possibleSources(original.read(path) ?? { text: "" }));
      for (const source of new Set([...copied, ...generated]))
        for (const callee of directoriesNamed(original, directory, source)) add(joins.callers, callee, directory);
    }
  }
  return joins;
});

function generatedSources(original: Workspace, unit: Unit, generate: Generate): string[] {
  if (generate.file)
    return blocksOf(generate.file.body, "module").map(
      ({ body }) => stringValue(attributeOf(body, "source")?.value) ?? UNKNOWN,
    );
  const { text } = unreadGenerate(original, unit, generate);
  return text === undefined ? [UNKNOWN] : possibleSources({ text });
}

function ownPaths(workspace: Workspace, unit: Unit, module: string): readonly string[] {
  const isUnit = posix.basename(unit.path).startsWith("terragrunt.hcl") && unit.directory !== module;
  return (isUnit ? moduleDirectories(workspace).get(unit.directory) : undefined) ?? [];
}

const calledDirectories = memoize(
  (original: Workspace) => new Set(possibleCalls(original).map(({ callee }) => callee)),
);

/** Whether the unit's own files serve the one module that it surely runs, and nothing else. */
function belongsTo(original: Workspace, { isCertain, directory }: Unit): boolean {
  return isCertain && !calledDirectories(original).has(directory) && unitsRunning(original, directory).length === 0;
}

/** What units add to the module in a directory. Units that add the same files count as one. */
export function unitMembersOf(workspace: Workspace, directory: string): ModuleMember[] {
  const byFile = new Map<Document | BrokenFile, ModuleMember & { units: string[] }>();
  const seen = new Set<string>();
  for (const unit of unitsRunning(workspace, directory)) {
    const added = filesAddedBy(workspace, unit, directory);
    const key = added.map(({ name, file }) => `${name} ${"finding" in file ? file.finding.at.file : file.path}`).join();
    if (seen.has(key)) continue;
    seen.add(key);
    for (const { name, file } of added)
      entry(byFile, file, () => ({ path: posix.join(directory, name), file, units: [] })).units.push(unit.path);
  }
  return [...byFile.values()];
}

function filesAddedBy(
  workspace: Workspace,
  unit: Unit,
  directory: string,
): { name: string; file: Document | BrokenFile }[] {
  const isJoined = joinsOf(workspace.original).homes.has(unit.directory);
  const paths = ownPaths(workspace, unit, directory);
  const existing = () =>
    [...paths, ...(moduleDirectories(workspace).get(directory) ?? [])].map((path) => posix.basename(path));
  const copied = paths.flatMap((path) => {
    const file = loadFile(workspace, path);
    return file ? [{ name: posix.basename(path), file: isJoined ? file : asPossibleReader(unit, file) }] : [];
  });
  const generated = unit.files
    .flatMap(({ path }) => {
      const holder = loadFile(workspace, path);
      return holder && !("finding" in holder) ? generatesIn(holder) : [];
    })
    .filter(({ name, skipsExisting }) => !skipsExisting || !existing().includes(name))
    .map((generate) => {
      const file = generate.file ?? unreadGenerate(workspace, unit, generate);
      return { name: generate.name, file: unit.isCertain ? file : asPossibleReader(unit, file) };
    });
  // A file that does not parse may generate anything, itself or by one that it includes.
  const broken = unit.broken.map((file) => ({
    name: "",
    file: { ...file, text: /\b(?:generate|include)\b/.test(file.text ?? "include") ? undefined : "" },
  }));
  return [...copied, ...generated, ...broken].filter(({ file }) => !("finding" in file) || file.text !== "");
}

/** The unit may run another module, or another version of this one. So its code can be neither edited nor ignored. */
function asPossibleReader(unit: Unit, file: Document | BrokenFile): Document | BrokenFile {
  if ("finding" in file) return file;
  const names = file.body.items.flatMap((item) => {
    if (item.kind !== "block") return [];
    const declared =
      item.type === "locals" ? item.body.items.map((one) => (one.kind === "attribute" ? one.name : "")) : [];
    const call = item.type === "module" ? [`module ${textOf(file, item.body)}`] : [];
    return [...declared, ...call, ...referencesInBlock(file, item).map(({ address }) => address)];
  });
  const { start, end } = file.body.items[0] ?? file.body;
  const message = `This joins the module if ${unit.path} runs it, which its source leaves open.`;
  const calls = blocksOf(file.body, "module").map((block) => textOf(file, block).replaceAll('\\"', '"'));
  return {
    text: [...names, ...calls].join("\n"),
    finding: { code: "unit-code", at: { file: file.path, start, end }, message },
  };
}

/** Those of the units that run a module, as fixes have left them: a unit itself is read from the first tree. */
export function generateBlocksFor(workspace: Workspace, directory: string): { file: Document; block: Block }[] {
  const holders = unitsRunning(workspace, directory).flatMap(({ generates }) => [
    ...new Set(generates.map(({ file }) => file)),
  ]);
  return holders.flatMap((first) => {
    const now = loadFile(workspace, first.path);
    const file = now && !("finding" in now) ? now : first;
    return topBlocksOf(file).flatMap((block) => (block.type === "generate" ? { file, block } : []));
  });
}

/** The block that writes the file at `path` when a unit runs one of `modules`. */
export function generateAt(workspace: Workspace, modules: readonly string[], path: string): Generate | undefined {
  return modules
    .flatMap((module) =>
      unitsRunning(workspace, module)
        .flatMap(({ files }) => files.flatMap(allGeneratesIn))
        .filter(({ name }) => posix.join(module, name) === path),
    )
    .find(({ skipsExisting }) => !skipsExisting || !workspace.exists(path));
}

export function hasUnits({ original }: Workspace): boolean {
  return unitsIn(original).length > 0;
}

/** A path, perhaps with unknown parts, and the files that units running one of `modules` copy to it. */
export function withUnitCopies(workspace: Workspace, modules: readonly string[], path: string): string[] {
  const isThere = (pattern: string) => {
    const [start = "", more] = pattern.split(UNKNOWN);
    return more === undefined ? workspace.exists(start) : filesFrom(workspace, start).length > 0;
  };
  const copies = modules.flatMap((module) => {
    const others = unitsRunning(workspace, module).filter(({ directory }) => directory !== module);
    if (others.length === 0 || path.startsWith(UNKNOWN)) return [];
    const inside = posix.relative(`/${module}`, `/${path}`);
    if (inside.startsWith("..")) return [];
    return others.map(({ directory }) => posix.join(directory, inside)).filter(isThere);
  });
  return copies.length === 0 || isThere(path) ? [path, ...copies] : copies;
}
