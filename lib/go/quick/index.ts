// A parser for everyday Go that gives the very tree of tree-sitter's grammar, in a fraction of the time.
import type { Parsed } from "../syntax/node.ts";
import { sourceFile } from "./declarations.ts";
import { GIVE_UP, Reader } from "./reader.ts";

/** Undefined for a file with a syntax error or with rare syntax, which is left to the grammar. */
export function parseQuickly(text: string): Parsed | undefined {
  if (text.includes("\0")) return undefined;
  try {
    const reader = new Reader(`${text.replace(/^\uFEFF/, " ")}\n`);
    sourceFile(reader);
    return reader.last;
  } catch (error) {
    // Deep code overflows the stack before any node of it is made.
    if (error === GIVE_UP || error instanceof RangeError) return undefined;
    throw error;
  }
}
