import { FixBuilder } from "../../../lib/core/fix-builder.ts";
import { type Edit, locate } from "../../../lib/core/source.ts";
import type { Explanation, Finding } from "../../../lib/core/transform.ts";
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import type { Context, Site } from "../find/rule.ts";
import type { Code } from "../reasons.ts";

/** It keeps its words until the finding is asked for, since the version is settled for a whole module after that. */
export class SyntaxFix extends FixBuilder<Code> {
  #words: Explanation<Code> | undefined;
  #isSuggestion = false;
  /** Set by a rule that finds 0.12 to reject a site, where the file alone did not show it. */
  isRejected = false;

  get rewrites(): boolean {
    return this.#words !== undefined;
  }

  get isSuggestion(): boolean {
    return this.#isSuggestion;
  }

  /** Whether there is anything to report. */
  get hasFinding(): boolean {
    return this.rewrites || this.refusal !== undefined;
  }

  /** What is reported if the site stays as it is by default. */
  get doubt(): Explanation<Code> | undefined {
    return this.refusal ?? (this.#isSuggestion ? this.#words : undefined);
  }

  leaveTodo(comment: Edit): this {
    this.rewrite(
      "todo-added",
      "A comment keeps the doubt about this site, which the rewritten code no longer shows.",
      comment,
    );
    return this;
  }

  rewrite(code: Code, message: string, edits: Edit | readonly Edit[]): void {
    this.#words = { code, message };
    this.edit(edits);
  }

  /** A rewrite that needs `--unsafe`. */
  suggest(code: Code, message: string, edits: Edit | readonly Edit[]): void {
    this.#isSuggestion = true;
    this.markUnsafe().rewrite(code, message, edits);
  }

  toFinding(): Finding<Code> {
    return this.#words ? this.finding(this.#words.code, this.#words.message) : this.refused();
  }
}

export function fixAt(file: Document, site: Site, context: Context): SyntaxFix {
  const fix = new SyntaxFix(locate(file, site.span));
  site.build(fix, context);
  return fix;
}
