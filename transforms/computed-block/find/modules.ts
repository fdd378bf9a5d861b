import path from "node:path/posix";
import { GoModule } from "../../../lib/go/module.ts";
import { loadGoParser } from "../../../lib/go/syntax/parser.ts";
import { groupBy, memoize } from "../../../lib/core/memo.ts";
import type { Finding, Workspace } from "../../../lib/core/transform.ts";
import { findingsIn } from "../fix/findings.ts";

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

/** Looks into the modules that hold one of the candidate files. */
export async function analyse(workspace: Workspace, candidates: ReadonlySet<string>): Promise<Finding[]> {
  const parse = await loadGoParser();
  return [...modulesIn(workspace.files)]
    .filter(([, paths]) => paths.some((file) => candidates.has(file)))
    .flatMap(([root, paths]) => findingsIn(new GoModule(workspace, root, paths, parse)));
}
