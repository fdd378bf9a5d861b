// The single steps of a write. Each throws a `WriteFailure` that names the user's file or directory.
import fs from "node:fs";
import path from "node:path";
import { causeOf, errorCode } from "../core/errors.ts";
import { textAt } from "./text-file.ts";

export const CHANGED = "it changed after tfshift read it";

const ANY_WRITE_BIT = 0o222;
const RENAME_PAUSES_MS = [10, 20, 50, 100, 200, 500, 1000];

export class WriteFailure extends Error {
  constructor(
    readonly file: string,
    cause: string,
  ) {
    super(cause);
  }
}

/** Blames whatever goes wrong in `step` on `file`. */
export function about<Result>(file: string, step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    throw error instanceof WriteFailure ? error : new WriteFailure(file, causeOf(error));
  }
}

/** A rename would replace a read-only file, and root may write anywhere, so the modes are checked here. */
export function checkReplaceable(file: string, expected: string): fs.Stats {
  return about(file, () => {
    if (textAt(file) !== expected || fs.realpathSync.native(file) !== file) throw new Error(CHANGED);
    const stats = fs.statSync(file);
    if (!(stats.mode & ANY_WRITE_BIT)) throw new Error("it is read-only");
    // On Windows a directory's read-only flag protects nothing.
    if (process.platform !== "win32" && !(fs.statSync(path.dirname(file)).mode & ANY_WRITE_BIT))
      throw new Error("its directory is read-only");
    fs.accessSync(file, fs.constants.W_OK);
    return stats;
  });
}

/** A new file, flushed to the disk, with the mode and owner of `like` or else private. It follows no link. */
export function create(file: string, text: string, like?: fs.Stats): void {
  const descriptor = fs.openSync(file, "wx", 0o600);
  try {
    fs.writeFileSync(descriptor, text);
    if (like) copyAccess(descriptor, like);
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

function copyAccess(descriptor: number, { uid, gid, mode }: fs.Stats): void {
  // Only root may give a file away, while a group's members may keep the group.
  if (!ifSupported(() => fs.fchownSync(descriptor, uid, gid))) ifSupported(() => fs.fchownSync(descriptor, -1, gid));
  ifSupported(() => fs.fchmodSync(descriptor, mode));
}

/** Windows refuses a rename for as long as a virus scanner or an indexer has the file open. */
export function rename(from: string, to: string): void {
  for (const pause of process.platform === "win32" ? RENAME_PAUSES_MS : []) {
    try {
      return fs.renameSync(from, to);
    } catch (error) {
      if (!["EPERM", "EACCES", "EBUSY"].includes(errorCode(error))) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  fs.renameSync(from, to);
}

/** Swaps one file's text in a single step, by way of `draft`. */
export function swapText(file: string, from: string, to: string, draft: string): void {
  about(file, () => {
    create(draft, to, checkReplaceable(file, from));
    rename(draft, file);
  });
}

export function remove(file: string): void {
  about(file, () => {
    try {
      fs.unlinkSync(file);
    } catch (error) {
      if (errorCode(error) !== "ENOENT") throw error;
    }
  });
}

/** Makes the names in these directories outlast a power cut. */
export function flush(directories: Iterable<string>): void {
  if (process.platform === "win32") return;
  for (const directory of directories) {
    about(directory, () => {
      const descriptor = fs.openSync(directory, "r");
      try {
        ifSupported(() => fs.fsyncSync(descriptor));
      } finally {
        fs.closeSync(descriptor);
      }
    });
  }
}

/** For what some file systems, or some users, cannot do. */
function ifSupported(step: () => void): boolean {
  try {
    step();
    return true;
  } catch (error) {
    if (["EPERM", "EACCES", "EINVAL", "ENOTSUP", "ENOSYS"].includes(errorCode(error))) return false;
    throw error;
  }
}
