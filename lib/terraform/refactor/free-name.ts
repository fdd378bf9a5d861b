// Names for new locals, blocks and loop variables that clash with nothing.
import { entry, mapPer } from "../../core/memo.ts";
import { localOf, type Module } from "../module.ts";
import type { Project } from "../project.ts";
import { referencesTo } from "../references.ts";

/** The first of `wishes` that is free, or else the first of them with a number: `name_2`, `name_3` and so on. */
export function freeName(wishes: readonly string[], isTaken: (name: string) => boolean): string {
  let name = wishes.find((wish) => !isTaken(wish));
  for (let number = 2; name === undefined || isTaken(name); number++) name = `${wishes[0]}_${number}`;
  return name;
}

/** What other fixes of the same round have taken. */
const claims = mapPer<Project, Module, Set<string>>();

/**
 * The first of `wishes` that is free for a local in all of `modules`, or else the last of them with a number.
 * No other fix of this round is given it.
 */
export function claimLocalName(
  project: Project,
  modules: readonly Module[],
  wishes: readonly string[],
  isReserved: (name: string) => boolean = () => false,
): string {
  const claimed = (module: Module) => entry(claims(project), module, () => new Set<string>());
  const isTakenIn = (module: Module, name: string) =>
    claimed(module).has(name) || localOf(module, name) || referencesTo(module, `local.${name}`).length > 0;
  const isTaken = (name: string) => isReserved(name) || modules.some((module) => isTakenIn(module, name));
  const name = wishes.find((wish) => !isTaken(wish)) ?? freeName(wishes.slice(-1), isTaken);
  for (const module of modules) claimed(module).add(name);
  return name;
}

/** An address without its name, such as `data.http.`. */
export function typePrefixOf(address: string): string {
  return /^(?:data\.|ephemeral\.)?[^.]*\./.exec(address)?.[0] ?? "";
}
