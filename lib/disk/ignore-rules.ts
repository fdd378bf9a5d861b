// The patterns of a .gitignore.
import ignore, { type Ignore } from "ignore";

export class IgnoreRules {
  private readonly matcher = ignore({ ignoreCase: false, allowRelativePaths: true });

  /** From the texts of files, of which a later one has the last word. */
  constructor(...parts: readonly (Ignore | string)[]) {
    for (const part of parts) this.matcher.add(part);
  }

  /** Undefined if no pattern speaks of the path. That of a directory ends in `/`. */
  ignores(path: string): boolean | undefined {
    const { ignored, unignored } = this.matcher.test(path);
    return ignored || unignored ? ignored : undefined;
  }

  /** These rules would ignore all that is below a directory they ignore, even if an inner .gitignore takes that back. */
  admitting(directory: string): IgnoreRules {
    if (!this.ignores(`${directory}/`)) return this;
    const name = directory.replace(/[\\*?[\]]/g, "\\$&").replaceAll("\n", "?");
    return new IgnoreRules(this.matcher, `!/${name}/`);
  }
}
