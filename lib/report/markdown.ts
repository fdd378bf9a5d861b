// A pull request body. When it would be too long the diffs go first, and then the ends of the longest lists.
import type { FileChange, Migration, Place, ReportedFinding } from "../engine/result.ts";
import { groupBy } from "../core/memo.ts";
import { listOf, plural } from "../core/wording.ts";
import { purposeOf, reasonOf, type ReportContext } from "./context.ts";
import { escapeHtml, escapeMarkdown, markdownBlock, markdownCode, singleLine } from "./escape.ts";
import { fitItems, fitLists } from "./fit.ts";
import { renderHunks } from "./patch.ts";
import { passagesOf, renderInline } from "./prose.ts";
import * as summary from "./summary.ts";

/** GitHub takes 65,536 characters. Bytes are never fewer, and the rest is left for the author's own words. */
const MAX_BYTES = 62_000;

const MAX_PLACES = 10;

interface Section {
  /** Always shown, so it holds no text of the user's. */
  readonly heading: string;
  readonly items: readonly string[];
}

export function renderMarkdown(migration: Migration, context: ReportContext): string {
  const { findings, changes, nextSteps, errors } = migration;
  const lead = renderLead(migration, context);
  const lists: Section[] = [
    { heading: "### Errors", items: errors.map((error) => listItem("-", [inline(error)])) },
    { heading: "### Next steps", items: nextSteps.map((step) => listItem("1.", blocks(step))) },
    ...findingSections("Check", findings.filter(summary.needsAttention), context),
    ...findingSections("Skipped", findings.filter(summary.isSkipped), context),
    { heading: "### Changed files", items: fileItems(migration) },
  ];
  const diffs = { heading: "### Diffs", items: changes.map(diffItem) };

  const sections = [...lists, diffs];
  const room = MAX_BYTES - Buffer.byteLength(lead + sections.map((section) => renderSection(section, [])).join(""));
  const kept = fitLists(lists, room);
  kept.set(diffs, fitItems(diffs.items, room - Buffer.byteLength([...kept.values()].flat().join(""))));
  return lead + sections.map((section) => renderSection(section, kept.get(section) ?? [])).join("");
}

function renderLead(migration: Migration, context: ReportContext): string {
  const { written } = context;
  const rows = summary.totalsByTransform(migration.findings).map(({ transform, fixed, skipped }) => {
    const purpose = inline(purposeOf(transform, context));
    return `| ${markdownCode(transform)} | ${purpose} | ${fixed} | ${skipped} |`;
  });
  const header = `| Transform | What it does | ${written ? "Fixed" : "To fix"} | Skipped |\n| --- | --- | --: | --: |`;
  const paragraphs = [
    "## Migrate old Terraform patterns with tfshift",
    `**${summary.headline(migration, written)}**`,
    rows.length > 0 ? [header, ...rows].join("\n") : "",
    inline(summary.unsafeHint(migration) ?? ""),
  ];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}

function renderSection({ heading, items }: Section, kept: readonly string[]): string {
  if (items.length === 0) return "";
  const missing = items.length - kept.length;
  const notice = `\n_Left out for length: ${missing} of ${items.length}. \`--format html\` has them all._\n`;
  return `\n${heading}\n\n${kept.join("")}${missing > 0 ? notice : ""}`;
}

/** One for each reason, which is then explained once. Findings that say the very same thing share an item. */
function findingSections(title: string, findings: readonly ReportedFinding[], context: ReportContext): Section[] {
  return [...groupBy(findings, summary.ruleOf)].map(([rule, own]) => {
    const { why = "", help = "" } = (own[0] && reasonOf(own[0], context)) ?? {};
    const sharedHelp = own.some((finding) => finding.help === help) ? help : "";
    const heading = [`### ${title}: ${markdownCode(rule)} (${own.length})`, ...blocks(why), ...blocks(sharedHelp)];
    const items = [...groupBy(own, (finding) => describe(finding, sharedHelp))].map(([description, alike]) =>
      listItem("-", [`${listOf(alike.map(place), MAX_PLACES)}: ${description}`]),
    );
    return { heading: heading.join("\n\n"), items };
  });
}

function describe(finding: ReportedFinding, sharedHelp: string): string {
  const { message, unsafe, related, notes, help } = finding;
  const caveat = summary.isFixed(finding) ? "**Unsafe:** probably right, but not proved." : "`--unsafe` would fix it.";
  const remarks = [
    ...(unsafe ? [[caveat]] : []),
    ...related.slice(0, MAX_PLACES).map((other) => [`${place(other)}: ${inline(other.message)}`]),
    ...[...notes, help === sharedHelp ? "" : help].filter(Boolean).map(blocks),
  ];
  return `${inline(message)}\n${remarks.map((remark) => listItem("-", remark)).join("")}`.trimEnd();
}

function fileItems({ findings, changes }: Migration): string[] {
  const visits = findings.flatMap((finding) =>
    [...new Set(finding.touches.map(({ file }) => file))].map((file) => ({ file, finding })),
  );
  const byFile = groupBy(visits, ({ file }) => file);
  return changes.map(({ file }) => {
    const byRule = groupBy(byFile.get(file) ?? [], ({ finding }) => summary.ruleOf(finding));
    const reasons = [...byRule].map(([rule, own]) => `${markdownCode(rule)} (${plural(own.length, "fix", "fixes")})`);
    return listItem("-", [[markdownCode(file), reasons.join(", ")].filter(Boolean).join(": ")]);
  });
}

function diffItem(change: FileChange): string {
  const title = `<code>${escapeHtml(singleLine(change.file))}</code>`;
  return `<details><summary>${title}</summary>\n\n${markdownBlock(renderHunks(change), "diff")}\n\n</details>\n`;
}

function place({ file, line }: Place): string {
  return markdownCode(`${file}:${line}`);
}

function listItem(marker: string, paragraphs: readonly string[]): string {
  return `${marker} ${paragraphs.join("\n\n").replace(/\n(?!\n)/g, `\n${" ".repeat(marker.length + 1)}`)}\n`;
}

function blocks(prose: string): string[] {
  return passagesOf(prose).map(({ kind, text }) => (kind === "commands" ? markdownBlock(text) : inline(text)));
}

function inline(text: string): string {
  return renderInline(text, escapeMarkdown, markdownCode).trim();
}
