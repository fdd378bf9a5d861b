// The references that have to follow when an address changes.
import { groupBy, memoizePair } from "../../core/memo.ts";
import type { Module } from "../module.ts";
import type { Project } from "../project.ts";
import { type Reference, referencesInBlock, referencesTo } from "../references.ts";
import { testsOf } from "../tests.ts";

const testReferences = memoizePair((project: Project, module: Module) =>
  groupBy(
    testsOf(project, module).blocks.flatMap(({ file, block }) => referencesInBlock(file, block)),
    ({ address }) => address,
  ),
);

export function referencesInTests(project: Project, module: Module, address: string): readonly Reference[] {
  return testReferences(project, module).get(address) ?? [];
}

/** In the module and its tests. A `moved` block records an old address, so it stays as it is. */
export function liveReferences(project: Project, module: Module, address: string): Reference[] {
  return [...referencesTo(module, address), ...referencesInTests(project, module, address)].filter(
    ({ blocks }) => blocks[0]?.type !== "moved",
  );
}

export function isDependency({ attribute, blocks }: Reference): boolean {
  return attribute.name === "depends_on" && blocks.at(-1)?.type !== "locals";
}
