// A module as one run reads it. OpenTofu reads `x.tofu` in place of `x.tf`, Terraform never reads it, and each
// Terragrunt unit adds files of its own. A proof has to hold in every view, and an edit has to reach every view.
import { groupBy, memoize } from "../core/memo.ts";
import type { Document } from "../hcl/syntax/document.ts";
import { isQueryFile, isTofuFile, tofuTwinOf } from "./file-kinds.ts";
import {
  type Argument,
  argumentOf,
  type Definition,
  isGenerated,
  localOf,
  type Module,
  moduleFrom,
  moduleSplitting,
} from "./module.ts";
import { referencesIn } from "./references.ts";

export const PROGRAMS = ["Terraform", "OpenTofu"] as const;

export type Program = (typeof PROGRAMS)[number];

/** Some of a module's files. `project.module(view.directory)` has them all. */
export interface View extends Module {
  /** Undefined if both read the same. */
  readonly program?: Program | undefined;
  /** The Terragrunt unit whose files it has. */
  readonly unit?: string | undefined;
}

/** Mostly just the module itself. Those of no unit come first. */
export const viewsOf = memoize((module: View): readonly View[] => {
  const { directory, members } = module;
  const additions = members.flatMap(({ units = [], ...member }) => units.map((unit) => ({ unit, member })));
  if (additions.length === 0) return byProgram(module);
  const own = members.filter(({ units }) => !units);
  const inUnits = Array.from(
    groupBy(additions, ({ unit }) => unit),
    ([unit, added]) => {
      const replaced = new Set(added.flatMap(({ member }) => ("finding" in member.file ? [] : member.path)));
      const kept = own.filter(({ path }) => !replaced.has(path));
      return { ...moduleFrom(directory, [...kept, ...added.map(({ member }) => member)]), unit };
    },
  );
  const alone = moduleFrom(directory, own);
  return [...(isIncomplete(alone, module) ? [] : [alone]), ...inUnits].flatMap(byProgram);
});

function byProgram(module: View): View[] {
  const { directory, members, unit } = module;
  if (module.program || !members.some(({ path }) => isTofuFile(path))) return [module];
  const paths = new Set(members.map(({ path }) => path));
  const viewFor = (program: Program, reads: (path: string) => boolean): View => ({
    ...moduleFrom(
      directory,
      members.filter(({ path }) => reads(path)),
    ),
    program,
    unit,
  });
  const terraform = viewFor("Terraform", (path) => !isTofuFile(path));
  const tofu = viewFor("OpenTofu", (path) => isTofuFile(path) || !paths.has(tofuTwinOf(path) ?? ""));
  return isIncomplete(terraform, tofu) ? [tofu] : [terraform, tofu];
}

/** The view that a call gets. */
export function calledView(module: Module, program: Program | undefined): View {
  const views = viewsOf(module);
  return views.find((view) => (view.program ?? program) === program) ?? views[0] ?? module;
}

/** Whether the view cannot load, since it needs what only `other` declares. */
function isIncomplete(view: Module, other: Module): boolean {
  const isMissing = (address: string) => declares(other, address) && !declares(view, address);
  if (view.members.length === 0) return true;
  return view.broken.length === 0 && referencesIn(view).some(({ address }) => isMissing(address));
}

export function declares({ definitions, locals }: Module, address: string): boolean {
  return address.startsWith("local.") ? locals.has(address.slice("local.".length)) : definitions.has(address);
}

/** The values that a local has in any view. */
export function localsInForce(module: Module, name: string): Argument[] {
  return distinct(viewsOf(module).map((view) => localOf(view, name)));
}

/** The definition as each view has it. */
export function variantsOf(definition: Definition): Definition[] {
  const module = moduleSplitting(definition);
  if (!module) return [definition];
  const variants = viewsOf(module).flatMap((view) => view.definitions.get(definition.address) ?? []);
  return variants.length > 0 ? variants : [definition];
}

/** The values that an argument has in any view. */
export function argumentsInForce(definition: Definition | undefined, name: string): Argument[] {
  return distinct((definition ? variantsOf(definition) : []).map((variant) => argumentOf(variant, name)));
}

function distinct(all: readonly (Argument | undefined)[]): Argument[] {
  const found = all.filter((argument) => argument !== undefined);
  return found.length > 1 ? [...new Map(found.map((argument) => [argument.attribute, argument])).values()] : found;
}

const filesOf = memoize(({ files }: Module) => new Set(files));

/**
 * Where to add something that each of `readers` has to read exactly once, and no other view of the module at all.
 * `find` gives the best place among a view's files that `isFit`. Undefined if some reader is left without a place.
 */
export function placesFor<Place extends { readonly file: Document }>(
  module: Module,
  readers: readonly View[],
  find: (view: View, isFit: (file: Document) => boolean) => Place | undefined,
): Place[] | undefined {
  const places: Place[] = [];
  const waiting = new Set(readers);
  const viewsWith = (file: Document) => viewsOf(module).filter((other) => filesOf(other).has(file));
  for (const view of waiting) {
    const isFit = (file: Document) =>
      filesOf(view).has(file) &&
      !isQueryFile(file.path) &&
      !isGenerated(file) &&
      viewsWith(file).every((other) => waiting.has(other));
    const place = find(view, isFit);
    if (!place) return undefined;
    places.push(place);
    for (const served of viewsWith(place.file)) waiting.delete(served);
  }
  return places;
}
