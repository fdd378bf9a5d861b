// The verifications of all roots for a person at a terminal: the details of what did not pass, then one table.
import { groupBy } from "../../../core/memo.ts";
import { singleLine } from "../../../report/escape.ts";
import { paletteOf } from "../../../report/terminal/palette.ts";
import { renderVerification } from "../report.ts";
import type { Row, Survey } from "./index.ts";

const HEADINGS = ["Root", "Workspace", "Result", "Sites compared"];
const VERDICTS = { same: "Same", different: "Different", inconclusive: "Inconclusive", failed: "Not verified" };

export function renderSurvey(survey: Survey, color: boolean): string {
  const paint = paletteOf(color);
  const details = survey.roots.flatMap(({ path, workspace, report }) => {
    const title = singleLine(workspace === null ? path : `${path}, workspace ${workspace}`);
    return report && report.verdict !== "same"
      ? `${paint.bold(`== ${title}`)}\n${renderVerification(report, color)}`
      : [];
  });
  const cells = [HEADINGS, ...survey.roots.map(cellsOf)];
  const widths = HEADINGS.map((_, column) => Math.max(...cells.map((row) => row[column]?.length ?? 0)));
  const [head = "", ...lines] = cells.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join("  ")
      .trimEnd(),
  );
  const summary = paint.bold((survey.verdict === "same" ? paint.green : paint.red)(summaryOfSurvey(survey)));
  return [...details, `${[paint.bold(head), ...lines].join("\n")}\n`, `${summary}\n`].join("\n");
}

export function summaryOfSurvey({ verdict, roots }: Survey): string {
  const counts = Array.from(
    groupBy(roots, ({ status }) => status),
    ([status, rows]) => `${rows.length} ${status}`,
  ).join(", ");
  if (roots.some(({ report }) => report)) return `${VERDICTS[verdict]}: ${counts}.`;
  const advice = roots.some(({ status }) => status === "empty")
    ? "With no state, run `tfshift verify --offline`."
    : "To verify a migration that is already made, pass --base with the commit before it.";
  return `Inconclusive: nothing was compared (${counts}). ${advice}`;
}

function cellsOf({ path, workspace, status, report }: Row): string[] {
  const sites = report && report.verdict !== "failed" ? `${report.sites.compared} of ${report.sites.changed}` : "-";
  return [singleLine(path), singleLine(workspace ?? "-"), status, sites];
}
