// The fleet report as one page, with a filter for long lists.
import { escapeHtml } from "../../../report/escape.ts";
import { renderPage } from "../../../report/html/page.ts";
import { plural } from "../../../core/wording.ts";
import { type Fleet, isFree } from "../fleet.ts";
import type { RepositoryOutcome } from "../outcome.ts";
import {
  deliveryOf,
  doubtsOf,
  EXPLAIN_COMMAND,
  MOST_REASONS,
  providerWord,
  statusWord,
  summarySentences,
  titleOf,
  verdictOf,
} from "./wording.ts";
import { ruleOf } from "../../../report/summary.ts";

const STYLE = `
.muted { color: var(--muted); }
.views { display: grid; grid-template-columns: repeat(auto-fit, minmax(10rem, 1fr)); gap: 0.75rem; margin: 1.5rem 0; }
.views button, .panel { border: 1px solid var(--border); border-radius: 8px; background: var(--surface); }
.views button { display: flex; flex-direction: column; padding: 0.75rem 1rem; text-align: left; cursor: pointer; }
.views button[aria-pressed="true"] { border-color: var(--accent); box-shadow: 0 0 0 1px var(--accent); }
.views b { font-size: 1.7rem; line-height: 1.2; }
.good { color: var(--good); } .warn { color: var(--warn); } .bad { color: var(--bad); }
.panel { overflow-x: auto; }
table { width: 100%; }
th, td { padding: 0.5rem 0.9rem; vertical-align: top; }
thead th { background: var(--subtle); color: var(--muted); font-size: 0.85rem; white-space: nowrap; }
tbody tr { border-top: 1px solid var(--border); }
tbody th { min-width: 14rem; width: 30%; font-weight: 500; overflow-wrap: anywhere; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
.word { white-space: nowrap; }
.left { width: 35%; min-width: 18rem; overflow-wrap: anywhere; }
.left p { margin: 0.4rem 0; }
.left pre { margin: 0; white-space: pre-wrap; }
progress { width: 100%; min-width: 6rem; accent-color: var(--accent); }
input { width: min(100%, 24rem); margin-bottom: 0.75rem; padding: 0.4rem 0.7rem; border: 1px solid var(--border); border-radius: 6px; background: var(--surface); }
`;

const SCRIPT = `
const buttons = [...document.querySelectorAll(".views button")];
const rows = [...document.querySelectorAll("#repositories tbody tr")];
const search = document.querySelector("input");
let view = "all";
function update() {
  const words = search.value.toLowerCase().split(/\\s+/);
  for (const button of buttons) button.setAttribute("aria-pressed", button.value === view);
  for (const row of rows) {
    const text = row.textContent.toLowerCase();
    row.hidden = !row.dataset.views.split(" ").includes(view) || !words.every((word) => text.includes(word));
  }
  document.querySelector("#none").hidden = rows.some((row) => !row.hidden);
}
for (const button of buttons) button.addEventListener("click", () => { view = button.value; update(); });
search.addEventListener("input", update);
update();
`;

const VIEWS: readonly { id: string; label: string; tone: string; shows: (outcome: RepositoryOutcome) => boolean }[] = [
  { id: "all", label: "In all", tone: "", shows: () => true },
  { id: "free", label: "Free of the template provider", tone: "good", shows: isFree },
  { id: "person", label: "Need a person", tone: "warn", shows: ({ needsPerson }) => needsPerson },
  { id: "failed", label: "Failed", tone: "bad", shows: ({ status }) => status === "failed" },
];

const TONES = {
  migrated: "good",
  unchanged: "muted",
  failed: "bad",
  freed: "good",
  unused: "muted",
  needed: "warn",
  unknown: "muted",
  same: "good",
  different: "bad",
  inconclusive: "warn",
};

export function renderFleetHtml(fleet: Fleet): string {
  const title = titleOf(fleet);
  const views = VIEWS.map(
    ({ id, label, tone, shows }) =>
      `<button value="${id}"><b class="${tone}">${fleet.repositories.filter(shows).length}</b> ${label}</button>`,
  );
  const urgency = ({ status, needsPerson }: RepositoryOutcome) => (status === "failed" ? 2 : Number(needsPerson));
  const rows = fleet.repositories
    .toSorted((a, b) => urgency(b) - urgency(a))
    .map((outcome) => row(outcome, fleet.dryRun));
  const body = `<h1>${title}</h1>
<p class="muted">${escapeHtml(summarySentences(fleet).join(" "))}</p>
${reasonsTable(fleet)}
<h2>Repositories</h2>
<div class="views">${views.join("")}</div>
<input type="search" placeholder="Filter by name or reason" aria-label="Filter by name or reason">
<div class="panel"><table id="repositories">
<thead><tr><th>Repository</th><th>Result</th><th>Template provider</th><th class="number">Fixed</th><th class="number">Skipped</th><th>What is left</th></tr></thead>
<tbody>
${rows.join("\n")}
</tbody></table></div>
<p id="none" class="muted" hidden>No repository matches.</p>`;
  return renderPage({ title, body, style: STYLE, script: SCRIPT });
}

function reasonsTable({ reasons, summary }: Fleet): string {
  if (reasons.length === 0) return "";
  const rows = reasons.slice(0, MOST_REASONS).map(
    (reason) => `<tr><th><code>${escapeHtml(ruleOf(reason))}</code></th>
<td class="number">${reason.sites}</td><td class="number">${reason.repositories}</td>
<td class="left"><progress value="${reason.repositories}" max="${summary.repositories}"></progress></td></tr>`,
  );
  return `<h2>Commonest reasons</h2>
<div class="panel"><table>
<thead><tr><th>Reason (<code>${EXPLAIN_COMMAND}</code>)</th><th class="number">Sites</th><th class="number">Repositories</th><th>Share of the fleet</th></tr></thead>
<tbody>${rows.join("\n")}</tbody></table></div>`;
}

function row(outcome: RepositoryOutcome, dryRun: boolean): string {
  const views = VIEWS.filter(({ shows }) => shows(outcome)).map(({ id }) => id);
  const { verification } = outcome;
  const verdict = verification
    ? `<div class="${TONES[verification.verdict]}">verified: ${verdictOf(outcome)}</div>`
    : "";
  return `<tr data-views="${views.join(" ")}"><th>${escapeHtml(outcome.name)}</th>
<td class="word"><span class="${TONES[outcome.status]}">${statusWord(outcome, dryRun)}</span> <div class="muted">${escapeHtml(deliveryOf(outcome))}</div>${verdict}</td>
<td class="word ${TONES[outcome.templateProvider]}">${providerWord(outcome, dryRun)}</td>
<td class="number">${outcome.fixed}</td> <td class="number">${outcome.skipped}</td>
<td class="left">${whatIsLeft(outcome)}</td></tr>`;
}

function whatIsLeft(outcome: RepositoryOutcome): string {
  const { error, reasons, templateProviderUses, folder } = outcome;
  if (error !== undefined) return `<pre>${escapeHtml(error)}</pre>`;
  const code = (text: string) => `<code>${escapeHtml(text)}</code>`;
  const doubts = doubtsOf(outcome);
  const paragraphs = [
    ...doubts.map(escapeHtml),
    ...reasons.map(
      (reason) =>
        `${code(ruleOf(reason))}, ${plural(reason.sites, "site")}, the first at ${code(reason.at)}<br>${escapeHtml(reason.message)} <span class="muted">${escapeHtml(reason.help)}</span>`,
    ),
    ...templateProviderUses.map((use) => `Still asks for the template provider: ${code(use)}`),
  ];
  if (paragraphs.length === 0) return "";
  const topics = [...(doubts.length > 0 ? ["the verification"] : []), ...new Set(reasons.map(({ code }) => code))];
  const summary = topics.join(", ") || "the template provider";
  paragraphs.push(`Every site is in ${code(`${folder}/report.json`)}.`);
  return `<details><summary>${escapeHtml(summary)}</summary>${paragraphs.map((text) => `<p>${text}</p>`).join("")}</details>`;
}
