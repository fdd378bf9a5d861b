// Bytes on disk to text, or the reason why not.
import { isUtf8 } from "node:buffer";
import fs from "node:fs";

/** Some forty times the largest real file seen. A syntax tree takes about fifteen times its text. */
export const MAX_FILE_BYTES = 16 * 1024 * 1024;

export type FileText = { text: string } | { unreadable: string; isFailure?: true } | undefined;

const ABSENT = new Set(["ENOENT", "ENOTDIR", "EISDIR", "ELOOP", "ENAMETOOLONG", "ERR_INVALID_ARG_VALUE"]);

export function errorCode(error: unknown): string {
  return (error as NodeJS.ErrnoException | undefined)?.code ?? "";
}

/** The system's own words, without the call and the path that Node adds. */
export function causeOf(error: unknown): string {
  const message = (error as Error | undefined)?.message ?? String(error);
  return /^[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message;
}

/** A file that is known to be regular needs no look at its kind. */
export function readTextFile(path: string, isRegular = false): FileText {
  try {
    return isRegular ? contentsOf(path) : contentsIfRegular(path);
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

/** The kind is checked before opening: a named pipe would block, and a device may act on being opened. */
function contentsIfRegular(path: string): FileText {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  if (!stats || stats.isDirectory()) return undefined;
  if (!stats.isFile()) return { unreadable: "This is a pipe, a socket or a device, not a regular file." };
  // The kernel's own files claim to be empty, and some of them never end.
  return stats.size === 0 ? { text: "" } : contentsOf(path);
}

/** For every read, since a buffer for each would cost more than the read. Only the part that is used takes memory. */
let buffer: Buffer | undefined;

function contentsOf(path: string): FileText {
  buffer ??= Buffer.allocUnsafeSlow(MAX_FILE_BYTES + 1);
  const descriptor = fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  let size = 0;
  try {
    for (let count = 1; count > 0 && size < buffer.length; size += count)
      count = fs.readSync(descriptor, buffer, size, buffer.length - size, null);
  } finally {
    fs.closeSync(descriptor);
  }
  if (size > MAX_FILE_BYTES) return { unreadable: `The file is larger than ${MAX_FILE_BYTES / 2 ** 20} MiB.` };
  const text = buffer.toString("utf8", 0, size);
  const isSuspect = text.includes("\uFFFD") || text[0] === "\0" || text[1] === "\0";
  const unreadable = isSuspect ? whyNotUtf8(buffer.subarray(0, size)) : undefined;
  return unreadable === undefined ? { text } : { unreadable };
}

function whyNotUtf8(bytes: Buffer): string | undefined {
  if (/^(?:\xff\xfe|\xfe\xff|[^\0]\0[^\0]\0|\0[^\0]\0[^\0])/.test(bytes.toString("latin1", 0, 4))) {
    return "The file is UTF-16, and Terraform reads only UTF-8.";
  }
  if (isUtf8(bytes)) return undefined;
  const lines = bytes.toString("latin1").split("\n");
  const line = lines.findIndex((text) => !isUtf8(Buffer.from(text, "latin1"))) + 1;
  return `The file is not valid UTF-8: line ${line} has bytes of another encoding.`;
}
