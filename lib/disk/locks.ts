// Keeps runs apart. Each puts a lock of its own name in its directories and only then looks for others, so of two
// runs at least one sees the other, and a dead run's lock never has to be taken over.
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { about, create, remove, WriteFailure } from "./durable.ts";
import { isAlive } from "./runs.ts";
import { lockText, runOf, workFile } from "./work-files.ts";

const PATIENCE_MS = 10_000;
const POLL_MS = 20;

export class Locks {
  readonly directories: ReadonlySet<string>;

  constructor(
    private readonly run: string,
    private readonly files: readonly string[],
  ) {
    this.directories = new Set(files.map((file) => path.dirname(file)));
  }

  /** Resolves once no other run is writing here or in `watched`. The younger of two gives way. */
  async acquire(watched: Iterable<string> = []): Promise<void> {
    const [anchor = ""] = this.files;
    for (const directory of this.directories)
      about(directory, () => create(workFile(directory, this.run, "lock"), lockText(directory, anchor)));

    const deadline = Date.now() + PATIENCE_MS;
    for (const directory of new Set([...this.directories, ...watched])) {
      for (let rivals; (rivals = this.othersIn(directory).filter(isAlive)).length > 0; await sleep(POLL_MS)) {
        if (rivals.some((rival) => rival < this.run) || Date.now() > deadline)
          throw new WriteFailure(directory, "another tfshift run is writing here");
      }
    }
  }

  /** The other runs, alive or not, that have work files in a directory. */
  othersIn(directory: string): string[] {
    return namesIn(directory)
      .flatMap((name) => runOf(name) ?? [])
      .filter((run) => run !== this.run);
  }

  /** Removes all of this run's work files. */
  release(): void {
    for (const directory of this.directories) {
      for (const name of namesIn(directory)) if (runOf(name) === this.run) remove(path.join(directory, name));
    }
  }
}

function namesIn(directory: string): string[] {
  return about(directory, () => fs.readdirSync(directory));
}
