// The inside of a worker process: answers jobs until it is stopped or its parent is gone.
import { Worker as Thread } from "node:worker_threads";
import type { RepositoryOutcome } from "../outcome.ts";
import type { Step } from "../repository.ts";
import type { Reply } from "./worker.ts";

/** On a thread of its own, so that it also ends a worker that is stuck in a loop. */
const WATCHDOG = `
  const parent = Number(process.argv.at(-1));
  setInterval(() => process.ppid === parent || process.kill(-process.pid, "SIGTERM"), 100);
`;

export function serve<Job>(handle: (job: Job, onStep: (step: Step) => void) => Promise<RepositoryOutcome>): void {
  // Windows itself ends the children of a Node process along with it.
  if (process.platform !== "win32") {
    new Thread(WATCHDOG, { eval: true, argv: process.argv.slice(2) }).unref();
    process.on("disconnect", () => process.kill(-process.pid, "SIGTERM"));
  }
  const reply = (message: Reply) => process.send?.(message, () => undefined);
  process.on("message", (job: Job) => {
    handle(job, (step) => reply({ step })).then(
      (outcome) => reply({ outcome, memory: process.memoryUsage.rss() }),
      (error: unknown) =>
        reply({ error: error instanceof Error ? error.message : String(error), memory: process.memoryUsage.rss() }),
    );
  });
}
