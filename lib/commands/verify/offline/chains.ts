// The ways in which a module gets its variables: through calls in the tree, or from outside it.
import { outsideCallersOf } from "../../../terraform/callers/outside.ts";
import { isOldStyle, needsOldTerraform } from "./era.ts";
import type { CodePair } from "./versions.ts";

export interface Chain {
  /** The modules, from the one whose variables are sampled down to the one with the site. */
  readonly directories: readonly string[];
  /** The addresses of the calls between them. */
  readonly calls: readonly string[];
}

/** Calls multiply with each level. */
export const MOST_CHAINS = 200;

/** Up to one more than `MOST_CHAINS`. */
export function chainsTo(versions: CodePair, directory: string): Chain[] {
  const chains: Chain[] = [];
  const extend = (chain: Chain) => {
    const [first = ""] = chain.directories;
    const { project } = versions.own;
    if (outsideCallersOf(project, project.module(first))) chains.push(chain);
    const old = versions.before.project;
    for (const { caller, definition } of old.callsTo(old.module(first))) {
      if (chains.length > MOST_CHAINS || chain.directories.includes(caller.directory)) continue;
      extend({ directories: [caller.directory, ...chain.directories], calls: [definition.address, ...chain.calls] });
    }
  };
  extend({ directories: [directory], calls: [] });
  return chains;
}

/** Whether only Terraform 0.11 runs the original: a module on the way needs it, and all of them suit it. */
export function isLegacy({ before }: CodePair, { directories }: Chain): boolean {
  const modules = directories.map((directory) => before.project.module(directory));
  return modules.every(isOldStyle) && modules.some(needsOldTerraform);
}
