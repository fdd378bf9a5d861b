// Commits on a branch and pushes it. Each step can be repeated, wherever an earlier attempt stopped.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { enclosingRepository } from "../../disk/git.ts";
import { guard } from "../../disk/guard.ts";
import { UsageError } from "../../core/errors.ts";
import { TRAILER } from "./commit-message.ts";
import type { Folder } from "./folder.ts";
import { Git } from "./git.ts";

/** Git locks the index as it starts. A lock that was taken later than this may be someone else's. */
const OWN_LOCK_WINDOW_MS = 10_000;

export async function checkBranchName(name: string): Promise<void> {
  const git = new Git(os.tmpdir());
  await git.run(["version"]).catch((error: Error) => Promise.reject(new UsageError(error.message)));
  // Git expands a name such as @{-1}, and so gives back another.
  if (name === "@" || (await git.ask("check-ref-format", "--branch", name)) !== name) {
    throw new UsageError(`"${name}" cannot be the name of a git branch.`);
  }
}

export class Branch {
  private readonly ref: string;

  constructor(
    private readonly git: Git,
    readonly name: string,
  ) {
    this.ref = `refs/heads/${name}`;
  }

  tip(): Promise<string | undefined> {
    return this.git.ask("rev-parse", "--verify", "--quiet", this.ref);
  }

  async isCheckedOut(): Promise<boolean> {
    return (await this.git.ask("symbolic-ref", "--quiet", "HEAD")) === this.ref;
  }

  async contains(commit: string): Promise<boolean> {
    return (await this.git.ask("merge-base", "--is-ancestor", "--end-of-options", commit, this.ref)) !== undefined;
  }

  /** Throws whatever can be foreseen to stop the commit, so that it is known before any file is written. */
  async checkReady(files: readonly string[], willPush: boolean): Promise<void> {
    const root = enclosingRepository(this.git.directory);
    const nested = files.find((file) => enclosingRepository(path.dirname(file)) !== root);
    if (nested !== undefined) {
      throw new Error(`${nested} belongs to another git repository. List that one too, and --exclude it from this.`);
    }
    const tip = await this.tip();
    if (tip !== undefined && tip !== (await this.git.ask("rev-parse", "HEAD"))) {
      throw new Error(`The branch ${this.name} exists already. Check it out to add to it, or choose another --branch.`);
    }
    for (const identity of ["GIT_AUTHOR_IDENT", "GIT_COMMITTER_IDENT"]) {
      if ((await this.git.ask("var", identity)) === undefined) {
        throw new Error("git does not know who commits. Set user.name and user.email with `git config --global`.");
      }
    }
    const marks = await this.gitPaths("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply");
    if (marks.some(fs.existsSync)) throw new Error("A merge, a rebase or the like is under way. Finish or abort it.");
    if (willPush && (await this.git.ask("remote", "get-url", "origin")) === undefined) {
      throw new Error("There is no remote named origin to push to.");
    }
  }

  /** Commits those absolute paths and nothing else. Returns the branch's tip, unless there is nothing to put on it. */
  async commit(files: readonly string[], folder: Folder): Promise<string | undefined> {
    const isCheckedOut = await this.isCheckedOut();
    const isPending = async () => (await guard(files, this.git.directory)).length > 0;
    if (!(await isPending())) {
      const isOurs = await this.hasOwnCommit(isCheckedOut);
      if (!(files.length > 0 ? isCheckedOut || isOurs : isCheckedOut && isOurs)) return undefined;
      if (isCheckedOut) return this.tip();
    }
    const fromInput = ["--pathspec-from-file=-", "--pathspec-file-nul"];
    const input = files.map((file) => `:(literal)${path.relative(this.git.directory, file)}`).join("\0");
    fs.writeFileSync(folder.commitMarker, "");
    try {
      if (!isCheckedOut)
        await this.git.run(["switch", ...((await this.tip()) ? [] : ["--no-track", "--create"]), this.name]);
      // If git was killed between moving the branch and saving the index, this alone puts things right.
      await this.git.run(["add", "--force", ...fromInput], { input });
      if (await isPending()) {
        await this.git.run(["commit", "--quiet", "--only", `--file=${folder.commitMessage}`, ...fromInput], { input });
      }
    } finally {
      fs.rmSync(folder.commitMarker, { force: true });
    }
    return this.tip();
  }

  /** Git that is killed outright leaves its locks, and then refuses to work. */
  async removeOwnLocks({ commitMarker }: Folder): Promise<void> {
    const started = fs.statSync(commitMarker, { throwIfNoEntry: false })?.mtimeMs;
    if (started === undefined) return;
    for (const locked of await this.gitPaths("index", "HEAD", this.ref)) {
      const taken = fs.statSync(`${locked}.lock`, { throwIfNoEntry: false })?.mtimeMs ?? 0;
      if (taken >= started && taken < started + OWN_LOCK_WINDOW_MS) fs.rmSync(`${locked}.lock`);
    }
    fs.rmSync(commitMarker);
  }

  /** Never forces. */
  async push(): Promise<void> {
    try {
      await this.git.run([
        "push",
        "--quiet",
        "--no-follow-tags",
        "--no-recurse-submodules",
        "origin",
        `${this.ref}:${this.ref}`,
      ]);
    } catch (error) {
      // A shallow fetch would make the user's own repository shallow.
      const depth = this.git.url === undefined ? [] : ["--depth=1"];
      if ((await this.git.ask("fetch", "--quiet", "--no-tags", ...depth, "origin", this.ref)) === undefined)
        throw error;
      // A run that has lost its work directory makes the same files again, in a commit with another date.
      if ((await this.git.ask("diff-tree", "--quiet", "FETCH_HEAD", this.ref, "--")) !== undefined) return;
      const advice = `The branch ${this.name} is on origin already with other content, and is never forced.`;
      throw new Error(`${advice}\n${(error as Error).message}`, { cause: error });
    }
  }

  /** Whether tfshift made the commit that is checked out or, on the branch itself, any that is not pushed yet. */
  private async hasOwnCommit(isCheckedOut: boolean): Promise<boolean> {
    const among = (...commits: string[]) => this.git.ask("rev-list", `--grep=${TRAILER}`, ...commits, "--");
    return Boolean((await among("--no-walk", "HEAD")) || (isCheckedOut && (await among("HEAD", "--not", "--remotes"))));
  }

  private async gitPaths(...names: string[]): Promise<string[]> {
    const paths = await this.git.run(["rev-parse", ...names.flatMap((name) => ["--git-path", name])]);
    return paths.split("\n").map((file) => path.resolve(this.git.directory, file));
  }
}
