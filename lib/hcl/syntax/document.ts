// A parsed configuration file, in either syntax.
import { entry } from "../../core/memo.ts";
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

const documents = new WeakMap<SourceFile, Parsed<Document>>();

/** The tree is kept for as long as the file is. */
export function parseDocument(source: SourceFile): Parsed<Document> {
  return entry(documents, source, () => parseBriefly(source));
}

/** Keeps no new tree. Most files are looked at once, and keeping a tree costs as much as making it. */
export function parseBriefly(source: SourceFile): Parsed<Document> {
  const known = documents.get(source);
  if (known) return known;
  const { path, text } = source;
  const syntax = path.endsWith(".json") ? "json" : "native";
  const parsed =
    syntax === "json" ? parseJsonConfig(text, path.endsWith(".tfvars.json") ? "tfvars" : "") : parseConfig(text);
  if (!parsed.ok) return parsed;
  const { root: body, comments, legacy } = parsed;
  return { ok: true, root: { path, text, syntax, body, comments, legacy }, comments, legacy };
}

export function commentsIn({ comments }: Document, { start, end }: Span): readonly Span[] {
  return comments.slice(
    countWhile(comments, (comment) => comment.start < start),
    countWhile(comments, (comment) => comment.end <= end),
  );
}
