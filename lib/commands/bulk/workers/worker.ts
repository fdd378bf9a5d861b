// A process that takes one repository at a time, and can be killed with all that it has started.
import { type ChildProcess, fork } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { GIT_ENVIRONMENT } from "../../../system/git.ts";
import type { RepositoryOutcome } from "../outcome.ts";
import type { Step } from "../repository.ts";

export type Reply =
  | { readonly step: Step }
  | { readonly outcome: RepositoryOutcome; readonly memory: number }
  | { readonly error: string; readonly memory: number };

/** Starting a process costs more than most repositories do, so one is kept until it holds this many bytes. */
const RETIRING_MEMORY = 400 * 2 ** 20;
/** How long git is given to remove its lock files. */
const GRACE_MS = 1000;
const KEPT_STDERR = 8000;

export class Worker {
  private child: ChildProcess | undefined;
  private stderr = "";
  private stopping: Promise<void> = Promise.resolve();

  constructor(private readonly script: URL) {}

  /** Rejects with the reason if the repository fails, hangs or brings the process down. */
  async run(job: object, timeoutSeconds: number, onStep: (step: Step) => void): Promise<RepositoryOutcome> {
    const child = (this.child ??= this.start());
    this.stderr = "";
    let step: Step = "starting";
    let timer: NodeJS.Timeout | undefined;
    let isReusable = false;
    try {
      return await new Promise<RepositoryOutcome>((resolve, reject) => {
        const fail = (message: string) => reject(new Error(message));
        timer = setTimeout(
          () => fail(`Stopped after ${timeoutSeconds} s (--timeout), while ${step}.`),
          timeoutSeconds * 1000,
        );
        child.on("error", ({ message }) => fail(`The worker process failed: ${message}`));
        child.on("close", (code, signal) =>
          fail(`The worker process died while ${step}: ${this.lastWords() ?? signal ?? `exit code ${code}`}`),
        );
        child.on("message", (reply: Reply) => {
          if ("step" in reply) return onStep((step = reply.step));
          isReusable = reply.memory < RETIRING_MEMORY;
          return "error" in reply ? fail(reply.error) : resolve(reply.outcome);
        });
        child.send(job);
      });
    } finally {
      clearTimeout(timer);
      for (const event of ["error", "close", "message"]) child.removeAllListeners(event);
      child.on("error", () => undefined);
      if (!isReusable) await this.stop();
    }
  }

  /** The next `run` starts a new process. */
  stop(): Promise<void> {
    if (this.child) this.stopping = terminate(this.child);
    this.child = undefined;
    return this.stopping;
  }

  private start(): ChildProcess {
    const child = fork(this.script, [String(process.pid)], {
      // A session of its own has no terminal for ssh to ask at, and one signal reaches all of it.
      detached: process.platform !== "win32",
      env: { ...process.env, ...GIT_ENVIRONMENT },
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    child.stderr
      ?.setEncoding("utf8")
      .on("data", (text: string) => (this.stderr = (this.stderr + text).slice(-KEPT_STDERR)));
    return child;
  }

  private lastWords(): string | undefined {
    return /^.*(?:Error|ERROR)\b.*:.*$/m.exec(this.stderr)?.[0];
  }
}

async function terminate(child: ChildProcess): Promise<void> {
  const { pid } = child;
  if (pid === undefined) return;
  if (process.platform === "win32") return void child.kill();
  const deadline = Date.now() + GRACE_MS;
  signalGroup(pid, "SIGTERM");
  while (signalGroup(pid, 0) && Date.now() < deadline) await sleep(10);
  signalGroup(pid, "SIGKILL");
}

/** Whether any of the group was there to receive it. */
function signalGroup(leader: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-leader, signal);
  } catch {
    return false;
  }
}
