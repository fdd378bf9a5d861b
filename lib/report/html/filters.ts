// The filter bar and its script. Radio buttons and a search field, so the keyboard works as it does everywhere.
import type { ReportContext } from "../context.ts";
import { escapeHtml } from "../escape.ts";
import type { Totals } from "../summary.ts";

/** Hidden until the script shows it: where scripts are off, the page is simply the whole report. */
export function renderFilters(totals: readonly (Totals & { transform: string })[], { written }: ReportContext): string {
  const sum = (status: keyof Totals) => totals.reduce((count, one) => count + one[status], 0);
  const statuses = [
    choice("status", "fixed", written ? "Fixed" : "To fix", sum("fixed")),
    choice("status", "skipped", "Skipped", sum("skipped")),
  ];
  const transforms = totals.map(({ transform: id, fixed, skipped }) => choice("transform", id, id, fixed + skipped));
  return `<form id="filters" aria-label="Filters" autocomplete="off" hidden>
${renderChoices("status", "Status", statuses)}
${renderChoices("transform", "Transform", transforms)}
<input type="search" name="search" placeholder="Search  /" aria-label="Search files, code and reasons" aria-keyshortcuts="/">
<button type="button" name="fold"></button>
<output name="shown"></output>
</form>
<p id="nothing" class="panel muted" hidden>Nothing matches these filters.</p>`;
}

function choice(name: string, value: string, label: string, count: number): string {
  return `<label><input type="radio" name="${name}" value="${escapeHtml(value)}">${escapeHtml(label)} <small>${count}</small></label>`;
}

function renderChoices(name: string, legend: string, radios: readonly string[]): string {
  const all = `<label><input type="radio" name="${name}" value="" checked>Any ${name}</label>`;
  return `<fieldset><legend>${legend}</legend>${all}${radios.join("")}</fieldset>`;
}

export const FILTER_SCRIPT = `
const FEW_FILES = 5;
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const form = document.getElementById("filters");
const controls = form.elements;
const files = all(".file");
const shownFiles = () => files.filter((file) => !file.hidden);

function filter() {
  const [status, transform] = [controls.status.value, controls.transform.value];
  const words = controls.search.value.toLowerCase().split(/\\s+/).filter(Boolean);
  for (const file of files) {
    const name = file.querySelector(".name").textContent;
    const rows = all(".row", file);
    for (const row of rows) {
      const isWanted = (reason) => reason.dataset.transforms.split(" ").includes(transform);
      const text = words.length > 0 ? (name + " " + row.textContent).toLowerCase() : "";
      row.hidden = !(
        (status === "" || file.dataset.status === status) &&
        (transform === "" || all(".reason", row).some(isWanted)) &&
        words.every((word) => text.includes(word))
      );
    }
    file.hidden = rows.every((row) => row.hidden);
  }
  for (const section of all("section:has(.file)")) section.hidden = all(".file", section).every((file) => file.hidden);

  const shown = shownFiles();
  if (shown.length <= FEW_FILES) for (const file of shown) file.open = true;
  const count = (some) => new Set(some.map((file) => file.querySelector(".name").textContent)).size;
  controls.shown.value = count(shown) + " of " + count(files) + (count(files) === 1 ? " file" : " files");
  document.getElementById("nothing").hidden = shown.length > 0;
  labelFoldButton();
}

function labelFoldButton() {
  controls.fold.textContent = shownFiles().some((file) => file.open) ? "Fold all" : "Unfold all";
}

controls.fold.addEventListener("click", () => {
  const open = !shownFiles().some((file) => file.open);
  for (const file of shownFiles()) file.open = open;
  labelFoldButton();
});
for (const file of files) file.addEventListener("toggle", labelFoldButton);

// A link to a section that the filters hide would lead nowhere.
for (const link of all("nav a[href]")) {
  link.addEventListener("click", () => {
    if (!document.querySelector(link.hash).hidden) return;
    form.reset();
    filter();
  });
}
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === controls.search) return;
  event.preventDefault();
  controls.search.focus();
});
form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
form.hidden = false;
filter();
`;
