// Names for new locals and renamed blocks that clash with nothing in any file of the module.
import { isName } from "../../lib/hcl/syntax/scanner.ts";
import { mapPer, entry } from "../../lib/core/memo.ts";
import { localOf, type Module } from "../../lib/terraform/module.ts";
import type { Project } from "../../lib/terraform/project.ts";
import { referencesTo } from "../../lib/terraform/references.ts";
import { TEMPLATE_FILE } from "./find/site.ts";
import type { Role } from "./writer.ts";

/** What other fixes of the same round have taken. */
const claims = mapPer<Project, Module, Set<string>>();

export function firstFree(wish: string, isTaken: (name: string) => boolean): string {
  let name = wish;
  for (let number = 2; isTaken(name); number++) name = `${wish}_${number}`;
  return name;
}

/** Gives the same name each time that it is asked for a role, or for a further local in that role. */
export type Namer = (role: Role | "rendered", number?: number) => string;

export function localNamer(project: Project, modules: readonly Module[], label: string): Namer {
  const base = isName(label) ? label : `_${label.replace(/[^\w-]/g, "_")}`;
  const claimed = modules.map((module) => entry(claims(project), module, () => new Set<string>()));
  const isTaken = (name: string) =>
    claimed.some((names) => names.has(name)) ||
    modules.some(
      (module) =>
        localOf(module, name) !== undefined ||
        referencesTo(module, `local.${name}`).length > 0 ||
        (name !== label && module.definitions.has(TEMPLATE_FILE + name)),
    );
  const names = new Map<string, string>();
  return (role, number = 1) =>
    entry(names, `${role} ${number}`, () => {
      const name = role === "rendered" && !isTaken(base) ? base : firstFree(`${base}_${role}`, isTaken);
      for (const taken of claimed) taken.add(name);
      return name;
    });
}
