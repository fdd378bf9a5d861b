// The patterns of a .gitignore. Compiling one takes far longer than testing it, and most suit no path of a tree.
import ignore, { type Ignore } from "ignore";
import { entry } from "../core/memo.ts";

const MATCHING = { ignoreCase: false, allowRelativePaths: true };
const NOT_PLAIN = /[[\\][^]*|[\s!*?/]/;

/** After this many choices among the patterns, compiling all of them once is cheaper. */
const MAX_MATCHERS = 20;

interface Pattern {
  readonly line: string;
  /** Plain text that all of its matches have. */
  readonly pieces: readonly string[];
}

export class IgnoreRules {
  private readonly matchers = new Map<string, Ignore>();
  private whole: Ignore | undefined;

  private constructor(private readonly patterns: readonly Pattern[]) {}

  /** From the texts of files, of which a later one has the last word. */
  static of(...texts: readonly string[]): IgnoreRules {
    const lines = texts.flatMap((text) => text.replace(/^\uFEFF/, "").split(/\r?\n|\r$/));
    return new IgnoreRules(lines.filter((line) => line !== "" && !line.startsWith("#")).map(patternOf));
  }

  /** Undefined if no pattern speaks of the path. That of a directory ends in `/`. */
  ignores(path: string): boolean | undefined {
    const { ignored, unignored } = this.matcherFor(path)?.test(path) ?? {};
    return ignored || unignored ? ignored : undefined;
  }

  /** These rules would ignore all that is below a directory they ignore, even if an inner .gitignore takes that back. */
  admitting(directory: string): IgnoreRules {
    if (!this.ignores(`${directory}/`)) return this;
    const name = directory.replace(/[\\*?[\]]/g, "\\$&").replaceAll("\n", "?");
    return new IgnoreRules([...this.patterns, patternOf(`!/${name}/`)]);
  }

  private matcherFor(path: string): Ignore | undefined {
    if (this.matchers.size >= MAX_MATCHERS) return (this.whole ??= ignore(MATCHING).add(textOf(this.patterns)));
    const isInPath = (piece: string) => path.includes(piece);
    const text = textOf(this.patterns.filter(({ pieces }) => pieces.every(isInPath)));
    return text === "" ? undefined : entry(this.matchers, text, () => ignore(MATCHING).add(text));
  }
}

function patternOf(line: string): Pattern {
  return { line, pieces: line.split(NOT_PLAIN).filter(Boolean) };
}

/** Each line is enclosed, so that a byte order mark or a carriage return of its own stays part of it. */
function textOf(patterns: readonly Pattern[]): string {
  return patterns.map(({ line }) => `\n${line}\r`).join("");
}
