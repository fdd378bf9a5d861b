// Files that set a module up in a way that cannot be rewritten. No fix changes that, so the first tree shows them.
import { posix } from "node:path";
import { tokenPattern } from "../../../lib/hcl/edit/comments.ts";
import { groupBy, memoize } from "../../../lib/core/memo.ts";
import { moduleDirectories, possibleCalls } from "../../../lib/terraform/directories.ts";
import type { Workspace } from "../../../lib/core/transform.ts";

const REMOTE_SOURCE = /^(\S*[^\s:/])\/\/([\w.-][\w./-]*?)\/?(?:\?|$)/;

/** The two halves of a source such as `git::https://host/repo.git//modules/web?ref=v1`. */
export function remoteSource(source: string): { address: string; folder: string } | undefined {
  const [, address, folder] = (source.includes("//") && REMOTE_SOURCE.exec(source)) || [];
  return address === undefined || folder === undefined ? undefined : { address, folder };
}

const TERRAGRUNT_SOURCE = tokenPattern(/\bsource = "(.*)"/g);
const COMMENT_AFTER_STRING = /"(?:\s*(?:#|\/\*)|\s+\/\/).*/;

/** Completes "The module …". */
export function uneditableCaller({ original }: Workspace, directory: string): string | undefined {
  const remote = remoteCallers(original).get(directory);
  if (remote) return `is called by its remote address in ${original.display(remote)}`;
  const terragrunt = terragruntCallers(original).get(directory);
  return terragrunt && `is run by Terragrunt, from ${original.display(terragrunt)}`;
}

/** By the module's directory, a file that calls it by the address of their own repository. */
const remoteCallers = memoize((original: Workspace) => {
  const callers = new Map<string, string>();
  for (const { path, source } of possibleCalls(original)) {
    const remote = source.startsWith(".") ? undefined : remoteSource(source);
    if (!remote) continue;
    const { root, names } = original.repositoryOf(path);
    if (names.includes(posix.basename(remote.address, ".git"))) callers.set(posix.join(root, remote.folder), path);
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
