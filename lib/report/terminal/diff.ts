// The patch for a person to read: coloured, with the changed words marked and control characters made harmless.
import type { FileChange } from "../../engine/result.ts";
import { forTerminal, singleLine } from "../escape.ts";
import { hunksOf } from "../hunks.ts";
import { paletteOf } from "./palette.ts";
import { hunkHeader, NO_LINE_END } from "../patch.ts";
import { type MarkedLine, type Stretch, stretchesOf } from "../words.ts";

export function renderTerminalDiff(changes: readonly FileChange[], { color }: { color: boolean }): string {
  const paint = paletteOf(color);
  const renderLine = (sign: string, tint: (text: string) => string) => (line: MarkedLine) => {
    const text = line.pieces.map(({ text, isMarked }) => (isMarked ? paint.inverse : String)(forTerminal(text)));
    return tint(sign + text.join("")) + (line.hasLineEnd ? "" : `\n${paint.dim(NO_LINE_END)}`);
  };
  const renderStretch = ({ isChanged, before, after }: Stretch) =>
    isChanged
      ? [...before.map(renderLine("-", paint.red)), ...after.map(renderLine("+", paint.green))]
      : before.map(renderLine(" ", String));

  const lines = changes.flatMap((change) => [
    paint.bold(`--- a/${singleLine(change.file)}`),
    paint.bold(`+++ b/${singleLine(change.file)}`),
    ...hunksOf(change).flatMap((hunk) => [paint.cyan(hunkHeader(hunk)), ...stretchesOf(hunk).flatMap(renderStretch)]),
  ]);
  return lines.map((line) => `${line}\n`).join("");
}
