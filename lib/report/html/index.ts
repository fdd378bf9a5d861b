// One self-contained page: totals, the diff side by side with its reasons, what was skipped, and the next steps.
import type { Migration, ReportedFinding } from "../../engine/result.ts";
import { groupBy } from "../../core/memo.ts";
import { plural } from "../../core/wording.ts";
import { type ExplainedChange, explainChanges } from "../attribution.ts";
import type { ReportContext } from "../context.ts";
import { escapeHtml, singleLine } from "../escape.ts";
import type { DiffLine } from "../hunks.ts";
import { renderPage } from "./page.ts";
import { headline, isFixed, isSkipped, totalsByTransform, totalsOf, unsafeHint } from "../summary.ts";
import { renderHunk, renderSite } from "./diff.ts";
import { FILTER_SCRIPT, renderFilters } from "./filters.ts";
import { inline, paragraphs } from "./prose.ts";
import { renderCards, renderReasons } from "./reasons.ts";
import { STYLE } from "./style.ts";

/** Later files of a section start folded, which keeps a page of hundreds quick and easy to scan. */
const OPEN_FILES = 20;

interface FileEntry {
  readonly file: string;
  readonly tally: string;
  readonly rows: readonly string[];
}

export function renderHtml(migration: Migration, context: ReportContext): string {
  const { findings, nextSteps, errors } = migration;
  const changes = explainChanges(migration);
  // A fix can be without a hunk of its own: a later one may have undone it.
  const inDiff = new Set(changes.flatMap(({ hunks }) => hunks.flatMap(({ own }) => own)));
  const outsideDiff = findings.filter((finding) => !inDiff.has(finding));
  const changed = [...changes.map((one) => changedFile(one, context)), ...sites(outsideDiff.filter(isFixed), context)];
  const skipped = sites(outsideDiff.filter(isSkipped), context);
  const items = (texts: readonly string[]) => texts.map((text) => `<li>${paragraphs(text)}</li>`).join("\n");
  const body = [
    renderHeader(migration, context),
    "<main>",
    errors.length > 0 ? section("errors", "Errors", `<ul class="panel">${items(errors)}</ul>`) : "",
    findings.length > 0 ? renderFilters(totalsByTransform(findings), context) : "",
    renderFiles("fixed", "Changes", changed),
    renderFiles("skipped", "Skipped", skipped),
    nextSteps.length > 0 ? section("steps", "Next steps", `<ol class="panel">${items(nextSteps)}</ol>`) : "",
    "</main>",
  ];
  return renderPage({
    title: `tfshift: ${headline(migration, context.written)}`,
    body: body.filter(Boolean).join("\n"),
    style: STYLE,
    script: findings.length > 0 ? FILTER_SCRIPT : undefined,
  });
}

function renderHeader(migration: Migration, { written }: ReportContext): string {
  const { fixed, skipped } = totalsOf(migration.findings);
  const total = (id: string, count: number, label: string) =>
    `<a class="total ${id}"${count > 0 ? ` href="#${id}"` : ""}><b>${count}</b> ${label}</a>`;
  const state = written ? "" : "This is a preview: no file was written.";
  return `<header>
<div>
<p class="product">tfshift report</p>
<h1>${headline(migration, written)}</h1>
<p class="muted">${inline(`${state} ${unsafeHint(migration) ?? ""}`.trim())}</p>
</div>
<nav aria-label="Totals">
${total("fixed", fixed, written ? "fixed" : "to fix")}
${total("skipped", skipped, "skipped")}
${total("steps", migration.nextSteps.length, migration.nextSteps.length === 1 ? "next step" : "next steps")}
</nav>
</header>`;
}

function changedFile({ file, hunks }: ExplainedChange, context: ReportContext): FileEntry {
  const lines = hunks.flatMap((hunk) => hunk.lines);
  const count = (wanted: DiffLine["kind"]) => lines.filter(({ kind }) => kind === wanted).length;
  return {
    file,
    tally: `<span class="good">+${count("added")}</span> <span class="bad">−${count("removed")}</span>`,
    rows: hunks.map((hunk) => row(renderHunk(hunk), renderReasons(file, hunk, context))),
  };
}

function sites(findings: readonly ReportedFinding[], context: ReportContext): FileEntry[] {
  return [...groupBy(findings, ({ file }) => file)].map(([file, own]) => ({
    file,
    tally: `<span class="muted">${plural(own.length, "site")}</span>`,
    rows: own.map((finding) => row(renderSite(finding), renderCards(file, [finding], context))),
  }));
}

function row(code: string, reasons: string): string {
  return `<div class="row"><div class="reasons">${reasons}</div>${code}</div>`;
}

function renderFiles(status: ReportedFinding["status"], title: string, files: readonly FileEntry[]): string {
  const renderFile = ({ file, tally, rows }: FileEntry, index: number) =>
    `<details class="file" data-status="${status}"${index < OPEN_FILES ? " open" : ""}>
<summary><span class="name">${escapeHtml(singleLine(file))}</span> <span class="tally">${tally}</span></summary>
${rows.join("\n")}
</details>`;
  return files.length > 0 ? section(status, title, files.map(renderFile).join("\n")) : "";
}

function section(id: string, title: string, content: string): string {
  return `<section id="${id}">\n<h2>${title}</h2>\n${content}\n</section>`;
}
