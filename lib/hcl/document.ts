// A parsed configuration file, in either syntax.
import { memoize } from "../memo.ts";
import { countWhile, type SourceFile, type Span } from "../source.ts";
import type { Block, Body, LegacyForm, Parsed } from "./ast.ts";
import { parseJsonConfig } from "./json-parser.ts";
import { parseConfigLazily } from "./parser.ts";
import { blocksOf } from "./query.ts";

export interface Document extends SourceFile {
  readonly syntax: "native" | "json";
  readonly body: Body;
  readonly comments: readonly Span[];
  readonly legacy: readonly LegacyForm[];
}

const NAME_PART = /\w/;

export const parseDocument = memoize(({ path, text }: SourceFile): Parsed<Document> => {
  const syntax = path.endsWith(".json") ? "json" : "native";
  const parsed = syntax === "json" ? parseJsonConfig(text) : parseConfigLazily(text);
  if (!parsed.ok) return parsed;
  const { root: body, comments, legacy } = parsed;
  return { ok: true, root: { path, text, syntax, body, comments, legacy }, comments, legacy };
});

/** The top-level blocks in whose text a name may stand. It parses none of them. */
export function blocksNaming({ text, syntax, body }: Document, name: string): Block[] {
  if (syntax === "json" || name === "") return text.includes(name) ? blocksOf(body) : [];
  const blocks: Block[] = [];
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    if (NAME_PART.test(text.charAt(at - 1) + text.charAt(at + name.length))) continue;
    const top = body.items[countWhile(body.items, ({ start }) => start <= at) - 1];
    if (top?.kind !== "block" || at >= top.end) continue;
    blocks.push(top);
    at = top.end - 1;
  }
  return blocks;
}

export function commentsIn({ comments }: Document, { start, end }: Span): readonly Span[] {
  return comments.slice(
    countWhile(comments, (comment) => comment.start < start),
    countWhile(comments, (comment) => comment.end <= end),
  );
}
