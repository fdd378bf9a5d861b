// Bytes on disk to text, or the reason why not.
import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import { causeOf, errorCode } from "../core/errors.ts";

/** Some forty times the largest real file seen. A syntax tree takes about fifteen times its text. */
export const MAX_FILE_BYTES = 16 * 1024 * 1024;

/** `lossy` is the text of a file that is UTF-8 but for some bytes, with U+FFFD in their place. */
export type FileText = { text: string } | { unreadable: string; isFailure?: true; lossy?: string } | undefined;

const ABSENT = new Set(["ENOENT", "ENOTDIR", "EISDIR", "ELOOP", "ENAMETOOLONG", "ERR_INVALID_ARG_VALUE"]);

/** The kind is checked before opening: a named pipe would block, and a device may act on being opened. */
export function readTextFile(path: string | Buffer): FileText {
  try {
    const stats = fs.statSync(path, { throwIfNoEntry: false });
    if (!stats || stats.isDirectory()) return undefined;
    if (!stats.isFile()) return { unreadable: "This is a pipe, a socket or a device, not a regular file." };
    if (stats.size > MAX_FILE_BYTES) return { unreadable: `The file is larger than ${MAX_FILE_BYTES / 2 ** 20} MiB.` };
    // The kernel's own files claim to be empty, and some of them never end.
    if (stats.size === 0) return { text: "" };
    return textFrom(fs.readFileSync(path));
  } catch (error) {
    if (ABSENT.has(errorCode(error))) return undefined;
    return { unreadable: `The file cannot be read: ${causeOf(error)}.`, isFailure: true };
  }
}

/** Undefined for anything but a readable text file. */
export function textAt(path: string): string | undefined {
  const contents = readTextFile(path);
  return contents && "text" in contents ? contents.text : undefined;
}

/** It differs from an earlier one if the file has changed in between. */
export function stampAt(path: string): string {
  try {
    const stats = fs.statSync(path);
    return stats.isFile() ? `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : "";
  } catch {
    return "";
  }
}

export function textFrom(bytes: Buffer): FileText {
  if (/^(?:\xff\xfe|\xfe\xff|[^\0]\0[^\0]\0|\0[^\0]\0[^\0])/.test(bytes.toString("latin1", 0, 4))) {
    return { unreadable: "The file is UTF-16, and Terraform reads only UTF-8." };
  }
  const text = bytes.toString();
  if (isUtf8(bytes)) return { text };
  const lines = bytes.toString("latin1").split("\n");
  const line = lines.findIndex((one) => !isUtf8(Buffer.from(one, "latin1"))) + 1;
  return { unreadable: `The file is not valid UTF-8: line ${line} has bytes of another encoding.`, lossy: text };
}
