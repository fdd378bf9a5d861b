// The report's look, on top of the base style of every page.
export const STYLE = `
html { scroll-padding-top: 4.5rem; }
p { margin: 0; }
.muted { color: var(--muted); }
.good { color: var(--good); }
.warn { color: var(--warn); }
.bad { color: var(--bad); }
p code { display: inline-block; max-width: 100%; padding: 0 0.3em; line-height: 1.4; border-radius: 4px; background: color-mix(in srgb, var(--muted) 13%, transparent); }

header { display: flex; flex-wrap: wrap; gap: 1rem 2rem; align-items: center; justify-content: space-between; margin-bottom: 1rem; }
.product { color: var(--accent); font-weight: 600; }
nav { display: flex; gap: 0.5rem; }
.total, .panel, .file { border: 1px solid var(--border); border-radius: 8px; background: var(--surface); }
.total { min-width: 6.5rem; padding: 0.5rem 0.9rem; color: var(--muted); font-size: 0.85rem; text-decoration: none; }
.total[href]:hover { border-color: var(--accent); }
.total b { display: block; font-size: 1.6rem; line-height: 1.2; font-variant-numeric: tabular-nums; }
.total.fixed[href] b { color: var(--good); }
.total.skipped[href] b { color: var(--warn); }
.total.steps[href] b { color: var(--accent); }
h2 { margin-top: 1.25rem; }
.panel { margin: 0; padding: 1rem 1.25rem; }
ol.panel, ul.panel { padding-left: 2.5rem; }
.panel li + li { margin-top: 0.6rem; }
.panel p { max-width: 60rem; }
#errors .panel { border-color: var(--bad); background: var(--bad-soft); }

#filters {
  position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: 0.5rem 0.75rem; align-items: center;
  padding: 0.6rem 0; background: var(--page); font-size: 0.85rem;
}
fieldset { display: flex; flex-wrap: wrap; gap: 2px; min-width: 0; margin: 0; padding: 2px; }
fieldset, #filters > input, #filters > button { border: 1px solid var(--border); border-radius: 8px; background: var(--surface); }
legend, fieldset input { position: absolute; opacity: 0; pointer-events: none; }
label { position: relative; padding: 0.2rem 0.65rem; border-radius: 6px; cursor: pointer; white-space: nowrap; }
label small { margin-left: 0.15rem; font-size: inherit; opacity: 0.75; }
label:hover, #filters > button:hover { background: var(--subtle); }
label:has(:checked) { background: var(--accent); color: var(--surface); }
label:has(:focus-visible) { outline: 2px solid var(--accent); outline-offset: 2px; }
#filters > input { flex: 1 1 8rem; min-width: 0; padding: 0.33rem 0.7rem; }
#filters > button { padding: 0.33rem 0.7rem; cursor: pointer; }
output { color: var(--muted); }

.file { margin-bottom: 0.5rem; overflow: clip; }
.file[open] { margin-bottom: 1rem; }
.file > summary { padding: 0.5rem 0.9rem; font: 0.85rem/1.5 var(--mono); outline-offset: -2px; overflow-wrap: anywhere; }
.file[open] > summary, .file > summary:hover { background: var(--subtle); }
.name { font-weight: 600; }
.tally { margin-left: 0.5rem; white-space: nowrap; }
.row { display: grid; grid-template: "code reasons" / minmax(0, 1fr) clamp(17rem, 23vw, 23rem); border-top: 1px solid var(--border); }

.code { grid-area: code; padding: 0.35rem 0; font: 12px/1.6 var(--mono); tab-size: 2; }
.pairs { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); }
.line { position: relative; min-height: 1.6em; padding: 0 1ch 0 10ch; text-indent: -2ch; white-space: pre-wrap; overflow-wrap: anywhere; }
.line::before { content: attr(data-line) "  "; position: absolute; left: 0; width: 7ch; color: var(--muted); text-align: right; text-indent: 0; white-space: pre; }
.removed { background: var(--bad-soft); }
.added { background: var(--good-soft); }
.site { background: var(--warn-soft); }
.blank { background: var(--subtle); }
.removed::before { content: attr(data-line) " −"; color: var(--bad); }
.added::before { content: attr(data-line) " +"; color: var(--good); }
del, ins, mark { border-radius: 2px; color: inherit; text-decoration: none; }
del { background: var(--bad-strong); }
ins { background: var(--good-strong); }
mark { background: var(--warn-strong); }
.gap { margin: 0 1ch; color: var(--muted); font-family: var(--sans); font-style: italic; }
.gap::before, .gap::after { content: " … "; }

.reasons { grid-area: reasons; border-left: 1px solid var(--border); font-size: 0.85rem; line-height: 1.45; overflow-wrap: anywhere; }
.reason { display: flex; flex-wrap: wrap; gap: 0.35rem; padding: 0.65rem 0.9rem; }
.reason > * { width: 100%; }
.reason > .why:not([open]), .reason > .place { width: auto; }
.reason > .place { margin-left: auto; }
.reason + .reason { border-top: 1px solid var(--border); }
.badge { padding: 0.1em 0.55em; border-radius: 1em; font-size: 0.75rem; font-weight: 600; white-space: nowrap; }
.badge.good { background: var(--good-soft); }
.badge.warn { background: var(--warn-soft); }
.rule, .place, .why { color: var(--muted); font-size: 0.78rem; }
.remark { padding-left: 0.6rem; border-left: 3px solid var(--accent); }
.remark > p:first-child::before { content: "What to do: "; font-weight: 600; }
.remark.note { border-color: var(--warn); }
.remark.note > p:first-child::before { content: "Note: "; }
#skipped .row { grid-template-columns: repeat(2, minmax(0, 1fr)); }

@media (max-width: 70rem) {
  .row, #skipped .row { grid-template: "reasons" "code" / minmax(0, 1fr); }
  .reasons { border-left: 0; border-bottom: 1px dashed var(--border); }
}
@media (max-width: 46rem) {
  h1 { font-size: 1.3rem; }
  #filters { position: static; }
  .pairs { grid-template-columns: minmax(0, 1fr); }
  .added { order: 1; }
  .blank, .copy { display: none; }
}
@media (forced-colors: active) {
  del, ins, label:has(:checked) { text-decoration: underline; }
}
@media print {
  #filters { display: none; }
}
`;
