import path from "node:path/posix";
import { GoModule } from "../../../lib/go/module.ts";
import { loadGoParser } from "../../../lib/go/syntax/parser.ts";
import { groupBy, memoize } from "../../../lib/core/memo.ts";
import type { Workspace } from "../../../lib/core/transform.ts";

/** The Go files under each go.mod. Those under none count as one module. */
const modulesIn = memoize((files: readonly string[]) => {
  const roots = new Set(files.filter((file) => file === "go.mod" || file.endsWith("/go.mod")).map(path.dirname));
  const rootOf = (directory: string): string =>
    roots.has(directory) || directory === "." ? directory : rootOf(path.dirname(directory));
  return groupBy(
    files.filter((file) => file.endsWith(".go")),
    (file) => rootOf(path.dirname(file)),
  );
});

/** The modules that hold one of the candidate files. */
export async function modulesWith(workspace: Workspace, candidates: ReadonlySet<string>): Promise<GoModule[]> {
  const parse = await loadGoParser();
  return [...modulesIn(workspace.files)]
    .filter(([, paths]) => paths.some((file) => candidates.has(file)))
    .map(([root, paths]) => new GoModule(workspace, root, paths, parse));
}
