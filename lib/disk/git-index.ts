// What git itself says of a tree: which files it sees, and those that a sparse checkout leaves off the disk.
import { isUtf8 } from "node:buffer";
import path, { posix } from "node:path";
import { runGit } from "../system/git.ts";

export interface IndexEntry {
  readonly path: string;
  /** `H`, or `S` for skip-worktree, or `?` if untracked. In lower case for assume-unchanged. */
  readonly tag: string;
  readonly mode: string | undefined;
  readonly object: string | undefined;
}

const BEYOND_ASCII = /[\x80-\xff]/;
const ENTRY = /([^ ]) (?:(\d{6}) ([\da-f]+) \d\t)?([^\0]+)\0/g;

/** Keeps git to the repository at `root`, and has it take each path as it is written. */
export function environmentAt(root: string): NodeJS.ProcessEnv {
  return {
    GIT_CEILING_DIRECTORIES: path.dirname(root),
    GIT_LITERAL_PATHSPECS: "1",
    GIT_GLOB_PATHSPECS: undefined,
    GIT_ICASE_PATHSPECS: undefined,
  };
}

/** Bytes as Latin-1 text, one letter each. Undefined if git is missing or does not take `root` for a repository. */
export async function askGit(root: string, args: readonly string[], input = ""): Promise<string | undefined> {
  // In a partial clone, git would fetch an object that it lacks.
  const env = { ...environmentAt(root), GIT_ALLOW_PROTOCOL: "none" };
  const result = await runGit(args, { cwd: root, env, input, encoding: "latin1" });
  return result?.code === 0 ? result.stdout : undefined;
}

/** The tracked files, and with `others` the untracked ones that are not ignored. `paths` narrows them. */
export async function entriesOf(
  root: string,
  { others = false, paths = [] }: { others?: boolean; paths?: readonly string[] } = {},
): Promise<IndexEntry[] | undefined> {
  const flags = others ? ["--others", "--exclude-standard"] : [];
  const listed = await askGit(root, ["ls-files", "-zvs", ...flags, "--", ...paths]);
  if (listed === undefined) return undefined;
  return Array.from(listed.matchAll(ENTRY), ([, tag = "", mode, object, name = ""]) => ({
    path: posix.normalize(BEYOND_ASCII.test(name) ? name.split("/").map(nameFrom).join("/") : name).replace(/\/$/, ""),
    tag,
    mode,
    object,
  }));
}

/** A name that is not UTF-8 keeps a letter for each byte, so that it stays apart from its neighbours. */
export function nameFrom(latin1: string): string {
  if (!BEYOND_ASCII.test(latin1)) return latin1;
  const bytes = Buffer.from(latin1, "latin1");
  return isUtf8(bytes) ? bytes.toString() : latin1;
}

/** The contents of those of the objects that the repository holds. */
export async function blobsOf(root: string, objects: readonly string[]): Promise<Map<string, Buffer>> {
  const blobs = new Map<string, Buffer>();
  const output = (objects.length > 0 && (await askGit(root, ["cat-file", "--batch"], objects.join("\n")))) || "";
  const header = /(\w+) (?:missing|blob (\d+))\n/y;
  for (let match; (match = header.exec(output));) {
    const [, object = "", size] = match;
    if (size === undefined) continue;
    blobs.set(object, Buffer.from(output.slice(header.lastIndex, header.lastIndex + Number(size)), "latin1"));
    header.lastIndex += Number(size) + 1;
  }
  return blobs;
}
