import type { SourceFile } from "../core/source.ts";
import type { Workspace } from "../core/transform.ts";
import type { Tree } from "./tree.ts";

/** What is fixed for a whole run, apart from the tree. */
export type RunInputs = Pick<Workspace, "options" | "evidence">;

/** The tree with `changed` laid over it. Only the first workspace of a run has no `original`. */
export function workspaceOver(
  tree: Tree,
  { options, evidence }: RunInputs,
  changed: ReadonlyMap<string, SourceFile>,
  original?: Workspace,
): Workspace {
  const contentsOf = (path: string) => {
    const contents = tree.read(path);
    return (contents && "text" in contents && changed.get(contents.path)) || contents;
  };
  const workspace: Omit<Workspace, "original"> = {
    options,
    evidence,
    files: tree.files,
    changed: [...changed.keys()],
    filesIn: (directory) => tree.filesIn(directory),
    realPath: (path) => tree.realPath(path),
    linksTo: (path) => tree.linksTo(path),
    read(path) {
      const contents = contentsOf(path);
      return contents && "text" in contents ? contents : undefined;
    },
    whyUnreadable(path) {
      const contents = contentsOf(path);
      return contents && "unreadable" in contents ? contents.unreadable : undefined;
    },
    exists: (path) => tree.exists(path),
    isTarget: (path) => tree.standingOf(tree.realPath(path)) === "target",
    isIgnoredOrVendored: (path) =>
      ["git-ignored", "untracked-lock", "vendored"].includes(tree.standingOf(tree.realPath(path))),
    repositoryOf: (path) => tree.repositoryOf(path),
    display: (path) => tree.display(path),
  };
  return Object.assign(workspace, { original: original ?? (workspace as Workspace) });
}
