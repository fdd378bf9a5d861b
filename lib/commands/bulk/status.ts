// Progress for whoever watches: a line for each finished repository and, at a terminal, one for those under way.
import { singleLine } from "../../report/escape.ts";
import { paletteOf } from "../../report/terminal/palette.ts";
import type { RepositoryOutcome } from "./outcome.ts";
import { outcomeLine } from "./report/text.ts";
import type { Step } from "./repository.ts";

const ERASE_LINE = "\r\x1b[K";

export class StatusLines {
  private readonly running = new Map<string, Step>();
  private finished = 0;
  private readonly isLive: boolean;

  constructor(private readonly run: { readonly total: number; readonly dryRun: boolean; readonly color: boolean }) {
    this.isLive = process.stderr.isTTY && process.stderr.columns > 0 && process.env["TERM"] !== "dumb";
  }

  step(name: string, step: Step): void {
    this.running.set(name, step);
    this.redraw();
  }

  finish(outcome: RepositoryOutcome): void {
    const { total, dryRun, color } = this.run;
    const count = String(++this.finished).padStart(String(total).length);
    this.running.delete(outcome.name);
    this.redraw(`[${count}/${total}] ${outcomeLine(outcome, dryRun, paletteOf(color))}\n`);
  }

  close(): void {
    this.running.clear();
    this.redraw();
  }

  private redraw(above = ""): void {
    if (!this.isLive) return void process.stderr.write(above);
    const live = [...this.running]
      .map(([name, step]) => `${step} ${singleLine(name).replace(/^.*\/(?=.)/, "")}`)
      .join(", ");
    process.stderr.write(ERASE_LINE + above + live.slice(0, process.stderr.columns - 1));
  }
}
