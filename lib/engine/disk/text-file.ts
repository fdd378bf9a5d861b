// Bytes on disk to text, or the reason why not.
import { isUtf8 } from "node:buffer";
import fs from "node:fs";

/** Some forty times the largest real file seen. A syntax tree takes about fifteen times its text. */
export const MAX_FILE_BYTES = 16 * 1024 * 1024;

export type FileText = { text: string } | { unreadable: string; isFailure?: true } | undefined;

export function errorCode(error: unknown): string {
  return (error as NodeJS.ErrnoException | undefined)?.code ?? "";
}

/** The system's own words, without the call and the path that Node adds. */
export function causeOf(error: unknown): string {
  const message = (error as Error | undefined)?.message ?? String(error);
  return /^[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message;
}

/** The stamp differs from a later `stampAt` if the file has changed in between. */
export function readTextFile(path: string): { contents: FileText; stamp: string } {
  try {
    const stats = fs.statSync(path, { throwIfNoEntry: false });
    return { contents: stats && contentsOf(path, stats), stamp: stampOf(stats) };
  } catch (error) {
    const isAbsent = ["ENOENT", "ENOTDIR", "ELOOP", "ENAMETOOLONG", "ERR_INVALID_ARG_VALUE"].includes(errorCode(error));
    const unreadable = `The file cannot be read: ${causeOf(error)}.`;
    return { contents: isAbsent ? undefined : { unreadable, isFailure: true }, stamp: stampAt(path) };
  }
}

/** Undefined for anything but a readable text file. */
export function textAt(path: string): string | undefined {
  const { contents } = readTextFile(path);
  return contents && "text" in contents ? contents.text : undefined;
}

export function stampAt(path: string): string {
  try {
    return stampOf(fs.statSync(path));
  } catch {
    return stampOf(undefined);
  }
}

function stampOf(stats: fs.Stats | undefined): string {
  return stats?.isFile() ? `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : "";
}

/** The kind is checked before opening: a named pipe would block, and a device may act on being opened. */
function contentsOf(path: string, stats: fs.Stats): FileText {
  if (stats.isDirectory()) return undefined;
  if (!stats.isFile()) return { unreadable: "This is a pipe, a socket or a device, not a regular file." };
  if (stats.size > MAX_FILE_BYTES) return { unreadable: `The file is larger than ${MAX_FILE_BYTES / 2 ** 20} MiB.` };
  // The kernel's own files claim to be empty, and some of them never end.
  return stats.size === 0 ? { text: "" } : decode(fs.readFileSync(path));
}

function decode(bytes: Buffer): FileText {
  if (/^(?:\xff\xfe|\xfe\xff|[^\0]\0[^\0]\0|\0[^\0]\0[^\0])/.test(bytes.toString("latin1", 0, 4))) {
    return { unreadable: "The file is UTF-16, and Terraform reads only UTF-8." };
  }
  if (isUtf8(bytes)) return { text: bytes.toString() };
  const lines = bytes.toString("latin1").split("\n");
  const line = lines.findIndex((text) => !isUtf8(Buffer.from(text, "latin1"))) + 1;
  return { unreadable: `The file is not valid UTF-8: line ${line} has bytes of another encoding.` };
}
