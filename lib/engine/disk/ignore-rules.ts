// The patterns of a .gitignore. Compiling one takes far longer than testing it, and most suit no path of a tree.
import ignore, { type Ignore } from "ignore";
import { entry } from "../../memo.ts";

const MATCHING = { ignoreCase: false, allowRelativePaths: true };
const NOT_PLAIN = /[[\\][^]*|[\s!*?/]/;

export class IgnoreRules {
  /** Each with the pieces of plain text that all of its matches have. */
  private readonly patterns: readonly { line: string; pieces: readonly string[] }[];
  private readonly matchers = new Map<string, Ignore>();

  constructor(private readonly text: string) {
    const lines = text.split(/\r?\n/).filter((line) => line !== "" && !line.startsWith("#"));
    this.patterns = lines.map((line) => ({ line, pieces: line.split(NOT_PLAIN).filter(Boolean) }));
  }

  /** Undefined if no pattern speaks of the path. That of a directory ends in `/`. */
  ignores(path: string): boolean | undefined {
    const isInPath = (piece: string) => path.includes(piece);
    const fitting = this.patterns.filter(({ pieces }) => pieces.every(isInPath));
    if (fitting.length === 0) return undefined;
    const text = fitting.map(({ line }) => line).join("\n");
    const { ignored, unignored } = entry(this.matchers, text, () => ignore(MATCHING).add(text)).test(path);
    return ignored || unignored ? ignored : undefined;
  }

  /** These rules would ignore all that is below a directory they ignore, even if an inner .gitignore takes that back. */
  admitting(directory: string): IgnoreRules {
    if (!this.ignores(`${directory}/`)) return this;
    return new IgnoreRules(`${this.text}\n!/${directory.replace(/[\\*?[\]]/g, "\\$&").replace(/[\r\n]/g, "?")}/`);
  }
}
