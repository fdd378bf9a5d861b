// One line on a terminal that says what a run is doing. It is gone before anything else is printed.
import { isTerminal } from "./output.ts";

/**
 * Redrawn at each step and not by a timer, which would never fire while the transforms hold the thread.
 * A carriage return and spaces do the redrawing, so a run without colour prints no escape sequence at all.
 */
export class Progress {
  private readonly passes = new Map<string, number>();
  private drawn = 0;

  constructor(private readonly flags: { readonly quiet?: boolean } = {}) {}

  /** Shows `status` until the work ends, one way or the other. */
  async during<Result>(status: string, work: () => Promise<Result>): Promise<Result> {
    this.passes.clear();
    this.show(status);
    try {
      return await work();
    } finally {
      this.clear();
    }
  }

  readonly onTransform = (transform: string): void => {
    const pass = (this.passes.get(transform) ?? 0) + 1;
    this.passes.set(transform, pass);
    this.show(`Running ${transform}, pass ${pass}`);
  };

  private clear(): void {
    if (this.drawn > 0) process.stderr.write(`\r${" ".repeat(this.drawn)}\r`);
    this.drawn = 0;
  }

  show(status: string): void {
    if (this.flags.quiet || !isTerminal(process.stderr)) return;
    const seconds = Math.floor(process.uptime());
    // A line that wraps cannot be drawn over.
    const line = `${status}...${seconds > 0 ? ` ${seconds} s` : ""}`.slice(0, (process.stderr.columns || 80) - 1);
    process.stderr.write(`\r${line.padEnd(this.drawn)}`);
    this.drawn = Math.max(this.drawn, line.length);
  }
}
