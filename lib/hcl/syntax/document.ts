// A parsed configuration file, in either syntax.
import { memoize } from "../../core/memo.ts";
import { countWhile, type SourceFile, type Span } from "../../core/source.ts";
import type { Body, LegacyForm, Parsed } from "./ast.ts";
import { parseJsonConfig } from "./json-parser.ts";
import { parseConfig } from "./parser.ts";

export interface Document extends SourceFile {
  readonly syntax: "native" | "json";
  readonly body: Body;
  readonly comments: readonly Span[];
  readonly legacy: readonly LegacyForm[];
}

export const parseDocument = memoize(({ path, text }: SourceFile): Parsed<Document> => {
  const syntax = path.endsWith(".json") ? "json" : "native";
  const parsed =
    syntax === "json" ? parseJsonConfig(text, path.endsWith(".tfvars.json") ? "tfvars" : "") : parseConfig(text);
  if (!parsed.ok) return parsed;
  const { root: body, comments, legacy } = parsed;
  return { ok: true, root: { path, text, syntax, body, comments, legacy }, comments, legacy };
});

export function commentsIn({ comments }: Document, { start, end }: Span): readonly Span[] {
  return comments.slice(
    countWhile(comments, (comment) => comment.start < start),
    countWhile(comments, (comment) => comment.end <= end),
  );
}
