// Findings that are too many for a code frame each: every cause is named, with as many of its sites as there is room for.
import { posix } from "node:path";
import { groupBy } from "../../core/memo.ts";
import { listOf, plural } from "../../core/wording.ts";
import type { ReportedFinding } from "../../engine/result.ts";
import { forTerminal, singleLine } from "../escape.ts";
import * as summary from "../summary.ts";
import { renderKind, renderProse, type TextStyle, wrap } from "./finding.ts";
import { paletteOf } from "./palette.ts";

interface Group {
  /** Says what the group is, given the words for how many sites it has. */
  heading(count: string, hasRows: boolean): string;
  readonly rows: readonly Row[];
  /** How many rows it keeps, whatever the room. */
  readonly least: number;
}

interface Row {
  /** How many sites it stands for. */
  readonly sites: number;
  render(): string;
}

const MAX_PLACES = 3;
const MAX_LINES = 8;
const HANGING_INDENT = 4;

/** With more files than this, the pending fixes are listed by directory. */
const MAX_FILES = 20;

export function lineCount(text: string): number {
  return text.split("\n").length - 1;
}

export function renderDigest(findings: readonly ReportedFinding[], room: number, style: TextStyle): string {
  const hasCause = (finding: ReportedFinding) => summary.isSkipped(finding) || finding.unsafe || finding.help !== "";
  const causes = [...groupBy(findings.filter(hasCause), (finding) => renderKind(finding, style))]
    .map(([kind, alike]) => ({ kind, alike, rank: rankOf(alike) }))
    .toSorted((a, b) => a.rank - b.rank || b.alike.length - a.alike.length);
  const groups = [
    pendingGroup(style.written || style.followsDiff ? [] : findings.filter(summary.isFixed), style),
    notesGroup(findings, style),
    ...causes.map(({ kind, alike }) => causeGroup(kind, alike, style)),
  ].filter(({ rows }) => rows.length > 0);

  const rest = style.written
    ? "`tfshift check --verbose` lists every skipped site and, on the code from before this run, every fix and note."
    : "`--verbose` lists every site, with its code and related places.";
  const footer = `\n${wrap(rest, style.columns)}\n`;
  return fit(groups, room - lineCount(footer)) + footer;
}

/** Fixes, then skipped sites, then those that the user chose to keep. */
function rankOf(alike: readonly ReportedFinding[]): number {
  return alike.some(summary.isFixed) ? 0 : alike.every((one) => summary.isSettled(one, false)) ? 2 : 1;
}

/** The groups take turns to add a row, until none fits. */
function fit(groups: readonly Group[], room: number): string {
  const parts = groups.map((group) => ({ group, shown: group.least, text: renderGroup(group, group.least) }));
  for (const { text } of parts) room -= lineCount(text);
  for (let growing = parts; growing.length > 0;) {
    growing = growing.filter((part) => {
      if (part.shown === part.group.rows.length) return false;
      const text = renderGroup(part.group, part.shown + 1);
      const added = lineCount(text) - lineCount(part.text);
      if (added > room) return false;
      room -= added;
      Object.assign(part, { shown: part.shown + 1, text });
      return true;
    });
  }
  return parts.map(({ text }) => text).join(room >= parts.length ? "\n" : "");
}

function renderGroup(group: Group, shown: number): string {
  const rows = group.rows.slice(0, shown);
  const sitesIn = (some: readonly Row[]) => some.reduce((sum, { sites }) => sum + sites, 0);
  const count = plural(sitesIn(group.rows), "site");
  const isPart = shown > 0 && shown < group.rows.length;
  const heading = group.heading(isPart ? `${count}, ${sitesIn(rows)} of them below` : count, shown > 0);
  return [heading, ...rows.map((row) => row.render()), ""].join("\n");
}

/** The most common help stands in the heading, and any other above the sites that have it. */
function causeGroup(kind: string, findings: readonly ReportedFinding[], style: TextStyle): Group {
  const byHelp = largestFirst(groupBy(findings, ({ help }) => help));
  const commonHelp = forTerminal(byHelp[0]?.[0] ?? "");
  const helpLabel = `  ${paletteOf(style.color).cyan("For the following:")} `;
  const rows = byHelp.flatMap(([help, own], helpIndex) =>
    largestFirst(groupBy(own, ({ message }) => message)).map(([message, alike], index) => ({
      sites: alike.length,
      render: () =>
        (helpIndex > 0 && index === 0 && help !== "" ? `${renderProse(helpLabel, help, style)}\n` : "") +
        renderSites(alike, message, style),
    })),
  );
  const [first] = byHelp[0]?.[1] ?? [];
  const place = first ? `${findings.length > 1 ? ", such as" : " at"} ${singleLine(summary.placeName(first))}` : "";
  return {
    heading: (count, hasRows) => hanging("", `${kind} ${count}${hasRows ? "" : place}. ${commonHelp}`.trimEnd(), style),
    rows,
    least: 0,
  };
}

/** One note of each kind is always shown, so that a frequent one hides no other. Those about secrets get room first. */
function notesGroup(findings: readonly ReportedFinding[], style: TextStyle): Group {
  const notes = findings.flatMap((finding) => finding.notes.map((note) => ({ finding, note })));
  const byText = groupBy(notes, ({ note }) => note);
  const kinds = groupBy(byText, ([note]) => wordingOf(note));
  const rank = (note: string) => (/sensitive\b/.test(note) ? 0 : 1);
  const rows = [...kinds.values()]
    .flatMap((kind) => kind.map(([note, alike], turn) => ({ note, turn, sites: alike.map(({ finding }) => finding) })))
    .toSorted((a, b) => Math.sign(a.turn) - Math.sign(b.turn) || rank(a.note) - rank(b.note) || a.turn - b.turn)
    .map(({ note, sites }) => ({ sites: sites.length, render: () => renderSites(sites, note, style) }));
  const label = paletteOf(style.color).cyan("to review");
  return {
    heading: (count) => `${label} ${count.replace("site", "note")}.`,
    rows,
    least: kinds.size,
  };
}

/** A note has no code, so its kind is its words without their plural and the names, paths and versions. */
function wordingOf(note: string): string {
  return (
    note
      .match(/(?<=^| )(?!more\b)[a-z]{4,}(?= |\.$)/g)
      ?.join(" ")
      .replace(/s\b/g, "") ?? note
  );
}

function pendingGroup(fixes: readonly ReportedFinding[], style: TextStyle): Group {
  const byFile = groupBy(fixes, ({ file }) => file);
  const places = byFile.size <= MAX_FILES ? byFile : largestFirst(groupBy(fixes, ({ file }) => posix.dirname(file)));
  const describe = (place: string, own: readonly ReportedFinding[]) => {
    const files = [...new Set(own.map(({ file }) => file))];
    if (files.length === 1) return `${files[0]}:${listOf(summary.linesOf(own), MAX_LINES)}`;
    const names = files.map((file) => posix.basename(file));
    return `${place}/: ${own.length} in ${listOf(names, MAX_PLACES)}`;
  };
  const rows = Array.from(places, ([place, own]) => ({
    sites: own.length,
    render: () => `  ${singleLine(describe(place, own))}`,
  }));
  return { heading: (count) => `${paletteOf(style.color).green("would fix")} ${count}.`, rows, least: 1 };
}

/** Sites of which the very same is said. */
function renderSites(sites: readonly ReportedFinding[], text: string, style: TextStyle): string {
  const places = sites.map((site) => singleLine(summary.placeName(site)));
  return hanging("  ", `${listOf(places, MAX_PLACES)}: ${text}`, style);
}

/** With no blank lines between the items, only the indent of a wrapped line shows where the next one starts. */
function hanging(lead: string, text: string, style: TextStyle): string {
  const indent = " ".repeat(HANGING_INDENT - lead.length);
  const columns = style.columns && style.columns - indent.length;
  return renderProse(lead, text, { ...style, columns }).replaceAll(/\n(?=.)/g, `\n${indent}`);
}

function largestFirst<Key, Item>(groups: ReadonlyMap<Key, Item[]>): [Key, Item[]][] {
  return [...groups].toSorted(([, a], [, b]) => b.length - a.length);
}
