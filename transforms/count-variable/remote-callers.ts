// Files that set a module up in a way that cannot be rewritten. No fix changes that, so the first tree shows them.
import { posix } from "node:path";
import { tokenPattern } from "../../lib/hcl/comments.ts";
import { entry, groupBy, memoize } from "../../lib/memo.ts";
import type { SourceFile } from "../../lib/source.ts";
import { ancestorsOf, moduleDirectories } from "../../lib/terraform/directories.ts";
import type { Repository, Workspace } from "../../lib/transform.ts";

const REMOTE_SOURCE = tokenPattern(/source"? [=:] "([^"\s]*[^"\s:/])\/\/([\w.-][\w./-]*?)\/?[?"]/g);

export const remoteSourcesIn = memoize(({ text }: SourceFile) =>
  Array.from(text.matchAll(REMOTE_SOURCE), ([, address = "", folder = ""]) => ({ address, folder })),
);

const TERRAGRUNT_SOURCE = tokenPattern(/\bsource = "(.*)"/g);
const COMMENT_AFTER_STRING = /"(?:\s*(?:#|\/\*)|\s+\/\/).*/;

/** Completes "The module …". */
export function uneditableCaller({ original }: Workspace, directory: string): string | undefined {
  const repositories = ancestorsOf(directory).flatMap((top) => repositoriesIn(original).get(top) ?? []);
  const remote = repositories.map((repository) => remoteCallers(repository).get(directory)).find(Boolean);
  if (remote) return `is called by its remote address in ${original.display(remote)}`;
  const terragrunt = terragruntCallers(original).get(directory);
  return terragrunt && `is run by Terragrunt, from ${original.display(terragrunt)}`;
}

interface Checkout extends Repository {
  readonly workspace: Workspace;
  readonly paths: string[];
}

/** By its root, each repository with its configuration files. */
const repositoriesIn = memoize((workspace: Workspace) => {
  const repositories = new Map<string, Checkout>();
  for (const [directory, paths] of moduleDirectories(workspace)) {
    const { root, names } = workspace.repositoryOf(paths[0] ?? directory);
    const checkout = entry(repositories, root, (): Checkout => ({ root, names, workspace, paths: [] }));
    for (const path of paths) checkout.paths.push(path);
  }
  return repositories;
});

/** By the module's directory, a file that calls it by the address of their own repository. */
const remoteCallers = memoize(({ root, names, workspace, paths }: Checkout) => {
  const callers = new Map<string, string>();
  for (const path of paths) {
    const file = workspace.read(path);
    if (!file || !names.some((name) => file.text.includes(name))) continue;
    for (const { address, folder } of remoteSourcesIn(file)) {
      const isOwn = !address.startsWith(".") && names.includes(posix.basename(address, ".git"));
      if (isOwn) callers.set(posix.join(root, folder), path);
    }
  }
  return callers;
});

const directoriesByEnding = memoize((workspace: Workspace) => {
  const endings = [...moduleDirectories(workspace).keys()].flatMap((directory) =>
    directory.split("/").map((_, index, parts) => ({ directory, ending: parts.slice(index).join("/") })),
  );
  return groupBy(endings, ({ ending }) => ending);
});

function isTerragruntFile(path: string): boolean {
  return path.endsWith(".hcl") && !/\.(?:tftest|tofutest|tfmock|lock|pkr)\.hcl$/.test(path);
}

const terragruntCallers = memoize((workspace: Workspace) => {
  const callers = new Map<string, string>();
  for (const path of workspace.files.filter(isTerragruntFile)) {
    for (const [, written = ""] of workspace.read(path)?.text.matchAll(TERRAGRUNT_SOURCE) ?? []) {
      const source = written.replace(COMMENT_AFTER_STRING, "");
      // Only the end of a source that is computed or remote can be compared with the tree.
      const literal = source.replace(/\?.*/, "").replace(/^.*\}|^[^.].*\/\//, "");
      const exact = posix.join(posix.dirname(path), literal, ".");
      const ending = posix.join(".", literal, ".").replace(/^(?:\.\.\/)+/, "");
      const isExact = literal === source && moduleDirectories(workspace).has(exact);
      const matches = isExact ? [{ directory: exact }] : directoriesByEnding(workspace).get(ending);
      for (const { directory } of matches ?? []) callers.set(directory, path);
    }
  }
  return callers;
});
