// The name of a run that writes. It says whose a lock is from the instant that the file exists, even while it is empty.
import { createHash, randomBytes } from "node:crypto";
import { birthOf, isRunning, pidNamespace } from "../system/processes.ts";

/** How long a run counts as alive when its process cannot be identified, as on another machine. */
export const PRESUMED_ALIVE_MINUTES = 10;

const UNKNOWN = "0";
const machine = digest(pidNamespace);
/** Worker threads share a process id, but not this. */
const instance = randomBytes(4).toString("hex");
const active = new Set<string>();
let started = 0;

/** Names sort by age. */
export async function asRun<Result>(work: (run: string) => Promise<Result>): Promise<Result> {
  const run = [Date.now().toString(36), machine, process.pid, birthDigest(process.pid), instance, started++].join("-");
  active.add(run);
  try {
    return await work(run);
  } finally {
    active.delete(run);
  }
}

export function isAlive(run: string): boolean {
  const [time = "", itsMachine, pid, itsBirth, itsInstance] = run.split("-");
  if (itsInstance === instance) return active.has(run);
  if (itsMachine === machine) {
    if (!isRunning(Number(pid))) return false;
    const birth = birthDigest(Number(pid));
    if (birth !== UNKNOWN && itsBirth !== UNKNOWN) return birth === itsBirth;
  }
  return Math.abs(Date.now() - parseInt(time, 36)) < PRESUMED_ALIVE_MINUTES * 60_000;
}

function birthDigest(pid: number): string {
  const birth = birthOf(pid);
  return birth === undefined ? UNKNOWN : digest(birth);
}

function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 8);
}
