// Most functions of a file are never looked into. So it is parsed in outline, with nothing between the braces of its
// declarations, and a declaration is parsed in full when its body is first read.
import type { SourceFile, Span } from "../source.ts";
import { isValidGo } from "./gofmt.ts";
import { codeOf } from "./text.ts";

/** The braces whose content can be left for later. Go's own parser, which is many times quicker, has checked it. */
export function deferrableBodies(file: SourceFile): Span[] {
  return isValidGo(file.text) ? outermostBodies(codeOf(file)) : [];
}

/** Those that close on a line of their own. The braces of an interface are left out, since they are not a node. */
function outermostBodies(code: string): Span[] {
  const bodies: Span[] = [];
  const brace = /[{}]/g;
  let [start, depth] = [0, 0];
  while (brace.test(code)) {
    const end = brace.lastIndex;
    if (code[end - 1] === "{") {
      if (depth++ === 0) start = end - 1;
    } else if (--depth === 0 && /^\n\}[\r\n]/.test(code.slice(end - 2, end + 1))) {
      if (!code.slice(0, start).trimEnd().endsWith("interface")) bodies.push({ start, end });
    }
  }
  return bodies;
}
