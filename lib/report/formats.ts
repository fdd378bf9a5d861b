// The report formats by name. Those that a run may not need are loaded on demand.
import type { Migration } from "../engine/result.ts";
import type { ReportContext } from "./context.ts";
import { toJson, toJsonReport } from "./json.ts";
import { renderText, type TextStyle } from "./terminal/index.ts";

export const FORMATS = ["text", "json", "markdown", "sarif", "github", "html"] as const;

export type Format = (typeof FORMATS)[number];

export type ReportSettings = ReportContext & TextStyle;

export async function renderReport(format: Format, migration: Migration, settings: ReportSettings): Promise<string> {
  switch (format) {
    case "text":
      return renderText(migration, settings);
    case "json":
      return toJson(toJsonReport(migration));
    case "markdown":
      return (await import("./markdown.ts")).renderMarkdown(migration, settings);
    case "sarif":
      return (await import("./sarif.ts")).renderSarif(migration, settings);
    case "github":
      return (await import("./github.ts")).renderGithub(migration, settings);
    case "html":
      return (await import("./html/index.ts")).renderHtml(migration, settings);
  }
}
