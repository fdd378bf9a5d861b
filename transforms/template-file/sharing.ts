// A .tf file that symbolic links share is one text in several modules: a fix has to be right for all of them at once.
import { groupBy } from "../../lib/core/memo.ts";
import type { Edit } from "../../lib/core/source.ts";
import type { Definition, Module } from "../../lib/terraform/module.ts";
import type { Project } from "../../lib/terraform/project.ts";
import { referencesTo } from "../../lib/terraform/references.ts";
import type { Refusal } from "./refusal.ts";

export interface Member {
  readonly module: Module;
  readonly definition: Definition;
}

/** The modules that declare `address` and share a file that declares it or refers to it. Mostly just the one. */
export function sharingGroup(project: Project, first: Member): Member[] {
  const { address } = first.definition;
  const members = new Map([[first.module, first]]);
  for (const { module, definition } of members.values()) {
    const files = new Set([...definition.parts, ...referencesTo(module, address)].map(({ file }) => file));
    for (const other of [...files].flatMap((file) => project.modulesHolding(file))) {
      const twin = other.definitions.get(address);
      if (twin && !members.has(other)) members.set(other, { module: other, definition: twin });
    }
  }
  return [...members.values()];
}

/** Refuses if the modules that hold a file want different edits to it. */
export function sharingConflict(
  project: Project,
  plans: readonly { module: Module; edits: readonly Edit[] }[],
): Refusal | undefined {
  if (plans.length < 2) return undefined;
  const wishes = plans.map(({ module, edits }) => ({ module, byFile: groupBy(edits, ({ file }) => file) }));
  for (const { module, byFile } of wishes) {
    for (const [path, edits] of byFile) {
      const holders = project.modulesHolding({ path });
      const differing = wishes.find(
        (other) => holders.includes(other.module) && JSON.stringify(other.byFile.get(path)) !== JSON.stringify(edits),
      );
      if (!differing) continue;
      const [file, a, b] = [path, module.directory, differing.module.directory].map((shown) =>
        project.workspace.display(shown),
      );
      return {
        code: "shared-file",
        message: `${file} is shared by ${a} and ${b}, which need different rewrites of it.`,
      };
    }
  }
  return undefined;
}
