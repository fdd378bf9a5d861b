// A .tf file that symbolic links share is one text in several modules: a fix has to be right for all of them at once.
import { groupBy, memoizePair } from "../../core/memo.ts";
import type { Edit } from "../../core/source.ts";
import type { Document } from "../../hcl/syntax/document.ts";
import type { Definition, Module } from "../module.ts";
import type { Project } from "../project.ts";
import { referencesIn, referencesTo } from "../references.ts";
import { declares } from "../views.ts";
import { liveReferences } from "./live-references.ts";
import type { FixWithCodes } from "./terraform-fix.ts";

/** A definition in one of the modules that share it. */
export interface Member {
  readonly module: Module;
  readonly definition: Definition;
}

/** The modules that declare `address` and share a file that declares it or refers to it. Mostly just the one. */
export function sharingGroup(project: Project, first: Member): Member[] {
  const { address } = first.definition;
  const members = new Map([[first.module, first]]);
  const seen = new Set<Document>();
  for (const { module, definition } of members.values()) {
    const places = [...definition.parts, ...referencesTo(module, address)];
    const files = places.map(({ file }) => file).filter((file) => !seen.has(file) && seen.add(file));
    for (const other of files.flatMap((file) => project.modulesHolding(file))) {
      const twin = other.definitions.get(address);
      if (twin && !members.has(other)) members.set(other, { module: other, definition: twin });
    }
  }
  const group = [...members.values()];
  const loading = group.length > 1 ? group.filter((member) => !isOnlyStore(project, member)) : group;
  return loading.length > 0 ? loading : group;
}

/** The folder that keeps shared files may lack what they need. It then has no plan to keep, and the others make its edits. */
function isOnlyStore(project: Project, { module, definition }: Member): boolean {
  const places = [...definition.parts, ...liveReferences(project, module, definition.address)];
  return lacksSharedLocal(project, module) && places.every(({ file }) => project.modulesHolding(file).length > 1);
}

const lacksSharedLocal = memoizePair(
  (project: Project, module: Module) =>
    module.broken.length === 0 &&
    referencesIn(module).some(
      ({ address, file }) =>
        address.startsWith("local.") &&
        !declares(module, address) &&
        project.modulesHolding(file).some((other) => declares(other, address)),
    ),
);

/**
 * Has `edit` make each module's part of the fix, and refuses if the modules that hold a file want different edits to
 * it. `configure` follows each `edit`, and is for the module's settings, which need not be alike.
 */
export function editEachModule<Item extends Member, Result>(
  fix: FixWithCodes<"shared-file">,
  group: readonly Item[],
  edit: (member: Item) => Result,
  configure: (module: Module, result: Result) => void,
): void {
  const { project } = fix;
  const edited = new Map<Module, Map<string, Edit[]>>();
  for (const member of group) {
    const start = fix.edits.length;
    const result = edit(member);
    if (fix.refusal) return;
    edited.set(
      member.module,
      groupBy(fix.edits.slice(start), ({ file }) => file),
    );
    configure(member.module, result);
  }
  const compared = new Set<string>();
  for (const [module, byFile] of edited) {
    for (const [path, edits] of byFile) {
      if (compared.has(path)) continue;
      compared.add(path);
      const differs = (other: Module) =>
        other !== module && edited.has(other) && JSON.stringify(edited.get(other)?.get(path)) !== JSON.stringify(edits);
      const other = project.modulesHolding({ path }).find(differs);
      if (!other) continue;
      const [file, a, b] = [path, module.directory, other.directory].map((shown) => project.workspace.display(shown));
      return fix.refuse("shared-file", `${file} is shared by ${a} and ${b}, which need different rewrites of it.`);
    }
  }
}
