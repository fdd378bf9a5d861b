// `path.module` and `path.root` were absolute, and are now relative to the root.
import { textOf } from "../../../lib/core/source.ts";
import type { Attribute, Block, Call } from "../../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import { attributeOf } from "../../../lib/hcl/syntax/query.ts";
import type { Differences, Term } from "./convert.ts";

/** `text` goes into the state or to whoever reads it. `elsewhere` is opened from another working directory. */
export type PathUse = "text" | "elsewhere";

/** The arguments of data sources that only say what to read or run. */
const OPENED = /^(?:source_dir|source_file|excludes|filename|program|working_dir)$/;

/** Undefined where only the file that a path names matters, or where the value is just handed on. */
export function pathUseOf(
  file: Document,
  { name, value }: Attribute,
  blocks: readonly Block[],
  isRoot: boolean,
): PathUse | undefined {
  const [top, inner] = blocks;
  if (top?.labels[0]?.value === "terraform_remote_state") return undefined;
  if (inner?.type === "provisioner" || inner?.type === "connection") {
    const moves = attributeOf(inner.body, "working_dir") || /\b(?:cd|pushd)\s/.test(textOf(file, value));
    return name === "command" && moves ? "elsewhere" : undefined;
  }
  return top?.type === "resource" || (top?.type === "output" && isRoot) || (top?.type === "data" && !OPENED.test(name))
    ? "text"
    : undefined;
}

/** Whether the result is the same for a relative path. */
export function dropsDirectory({ name }: Call, isBelowPath = false): boolean {
  return name.startsWith("file") || (name === "basename" && isBelowPath);
}

/** For `path.module` or `path.root` itself. */
export function absolute(term: Term, use: PathUse, found: Differences): Term {
  if (term.path === "copy" && use === "text") return term;
  return { ...found.rewrite(term, `To 0.11 \`${term.code}\` was absolute.`, `abspath(${term.code})`), path: undefined };
}

/** For a whole value. */
export function checkPath(term: Term, path: Term["path"], found: Differences): void {
  if (path === "copy") found.doubt(term, "To 0.11 `path.module` was an absolute path under .terraform");
  if (path === "root") found.doubt(term, "This holds a path that was absolute in 0.11");
}
