// `migrate --interactive`: one question for each fix. Questions go to standard error, so the report can be piped.
//
// The terminal stays in its ordinary line mode. Ctrl-C therefore ends the process as it would any other, and since
// nothing is written before the last answer, it leaves the files as they were.
import readline from "node:readline";
import type { Migration, Proposal } from "../lib/engine/result.ts";
import { singleLine } from "../lib/report/escape.ts";
import { paletteOf } from "../lib/report/terminal/palette.ts";
import { renderTerminalDiff } from "../lib/report/terminal/diff.ts";
import { renderProposal } from "../lib/report/terminal/finding.ts";
import { totalsOf } from "../lib/report/summary.ts";
import { plural } from "../lib/core/wording.ts";
import type { Appearance } from "./output.ts";

const ANSWERS = [
  { words: ["y", "yes"], accepts: true, isFinal: false, meaning: "make this fix" },
  { words: ["n", "no", "s", "skip"], accepts: false, isFinal: false, meaning: "skip this fix" },
  { words: ["a", "all"], accepts: true, isFinal: true, meaning: "make this fix and all the rest" },
  { words: ["q", "quit"], accepts: false, isFinal: true, meaning: "skip the rest, and keep the fixes accepted so far" },
];

type Answer = Pick<(typeof ANSWERS)[number], "accepts" | "isFinal">;

const HELP = `${ANSWERS.map(({ words, meaning }) => `  ${words[0]}  ${meaning}\n`).join("")}  Ctrl-C stops and writes nothing.\n`;

export class Questions {
  private readonly input = readline.createInterface({ input: process.stdin, terminal: false });
  private readonly lines = this.input[Symbol.asyncIterator]();
  private readonly expected: number;
  private asked = 0;
  private latest: Answer | undefined;

  /** `preview` is the run with every fix accepted. Declining one may take later questions away. */
  constructor(
    preview: Migration,
    private readonly appearance: Appearance,
  ) {
    this.expected = totalsOf(preview.findings).fixed;
    say(`${plural(this.expected, "fix", "fixes")} to review. Nothing is written before the last answer.\n${HELP}`);
  }

  async review(proposal: Proposal): Promise<boolean> {
    if (!this.latest?.isFinal) this.latest = await this.ask(proposal);
    return this.latest.accepts;
  }

  close(): void {
    this.input.close();
    say("\n");
  }

  private async ask({ finding, changes }: Proposal): Promise<Answer> {
    say(`\n${renderProposal(finding, { ...this.appearance, written: false })}`);
    say(renderTerminalDiff(changes, this.appearance));
    const count = `(${++this.asked}/${Math.max(this.asked, this.expected)})`;
    const question = `${count} Make this fix${changes.length > 1 ? ` in ${changes.length} files` : ""} [y,n,a,q,?]?`;
    const paint = paletteOf(this.appearance.color);
    for (;;) {
      say(`${paint.bold(paint.blue(question))} `);
      const { done, value } = await this.lines.next();
      if (done) {
        say("\nThe input ended, so this fix and the rest are skipped.\n");
        return { accepts: false, isFinal: true };
      }
      // Only a terminal echoes what is typed.
      if (!process.stdin.isTTY) say(`${singleLine(value)}\n`);
      const answer = ANSWERS.find(({ words }) => words.includes(value.trim().toLowerCase()));
      if (answer) return answer;
      say(HELP);
    }
  }
}

function say(text: string): void {
  process.stderr.write(text);
}
