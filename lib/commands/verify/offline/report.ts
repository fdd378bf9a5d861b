// An offline verification for a person at a terminal.
import { singleLine } from "../../../report/escape.ts";
import { type Palette, paletteOf } from "../../../report/terminal/palette.ts";
import type { OfflineVerification, SampleDifference } from "./result.ts";
import { offlineSummary } from "./wording.ts";

const MOST_LISTED = 20;
const MAX_LENGTH = 200;

export function renderOffline(verification: OfflineVerification, color: boolean): string {
  const paint = paletteOf(color);
  const { sites, offline, notes, verdict } = verification;
  const uncompared = sites.uncompared.map(
    ({ file, line, address, cause }) => `  ${singleLine(`${file}:${line}: ${address}: ${cause}`)}`,
  );
  const sections = [
    ...offline.differences.map((difference) => renderDifference(difference, paint)),
    uncompared.length > 0 ? [paint.bold("Sites not compared:"), ...limited(uncompared, "  ")] : [],
    notes.map((note) => `note: ${singleLine(note)}`),
    [paint.bold((verdict === "same" ? paint.green : paint.red)(offlineSummary({ verdict, ...sites })))],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join("\n")}\n`)
    .join("\n");
}

function renderDifference(difference: SampleDifference, paint: Palette): string[] {
  const { file, line, address, value, root, calls, sampleSet, samples, lines } = difference;
  const through = calls.length > 0 ? `, as ${calls.join(".")} of ${root}` : "";
  const inputs = Object.entries(samples).map(([name, sample]) => `    ${shown(`${name} = ${sample}`)}`);
  const tint = (text: string) =>
    (text.startsWith("@") ? paint.dim : text.startsWith("-") ? paint.red : paint.green)(shown(text));
  return [
    `${paint.bold(singleLine(`${file}:${line}: ${address}`))}: a difference in ${singleLine(value)}`,
    `  ${singleLine(`With ${sampleSet}${through}`)}${inputs.length > 0 ? ":" : "."}`,
    ...limited(inputs, "    "),
    ...limited(
      lines.map((text) => `  ${tint(text)}`),
      "  ",
    ),
  ];
}

/** The byte that differs may be one that does not print, such as a carriage return. */
function shown(text: string): string {
  const escape = (character: string) => `\\u${character.codePointAt(0)?.toString(16).padStart(4, "0")}`;
  const visible = text.replace(/(?! (?!$))[\p{Cc}\p{Cf}\p{Z}]/gu, escape);
  return visible.length > MAX_LENGTH ? `${visible.slice(0, MAX_LENGTH)}...` : visible;
}

function limited(lines: readonly string[], indent: string): string[] {
  const more = lines.length - MOST_LISTED;
  return [...lines.slice(0, MOST_LISTED), ...(more > 0 ? [`${indent}and ${more} more (--format json lists all)`] : [])];
}
