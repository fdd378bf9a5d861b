// The name of a run that writes. It says whose a lock is from the instant that the file exists, even while it is empty.
import { createHash, randomBytes } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import { errorCode } from "./text-file.ts";

/** How long a run counts as alive when its process cannot be identified, as on another machine. */
export const PRESUMED_ALIVE_MINUTES = 10;

const UNKNOWN = "0";
const machine = digest(os.hostname() + orEmpty(() => fs.readlinkSync("/proc/self/ns/pid")));
/** Worker threads share a process id, but not this. */
const instance = randomBytes(4).toString("hex");
const active = new Set<string>();
let started = 0;

/** Names sort by age. */
export async function asRun<Result>(work: (run: string) => Promise<Result>): Promise<Result> {
  const run = [Date.now().toString(36), machine, process.pid, birthOf(process.pid), instance, started++].join("-");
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
    const birth = birthOf(Number(pid));
    if (birth !== UNKNOWN && itsBirth !== UNKNOWN) return birth === itsBirth;
  }
  return Math.abs(Date.now() - parseInt(time, 36)) < PRESUMED_ALIVE_MINUTES * 60_000;
}

export function isRunning(pid: number): boolean {
  try {
    // Where nothing reaps orphans, as in many containers, a killed process stays behind as a zombie.
    return (
      pid > 0 && process.kill(pid, 0) && !/\) Z /.test(orEmpty(() => fs.readFileSync(`/proc/${pid}/stat`, "utf8")))
    );
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

/** Tells a process from a later one with the same id, and from its own zombie. Only Linux has the facts for it. */
function birthOf(pid: number): string {
  const stat = orEmpty(() => fs.readFileSync(`/proc/${pid}/stat`, "utf8"));
  if (stat === "") return UNKNOWN;
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  const [state, startTime] = [fields[0], fields[19]];
  const boot = orEmpty(() => fs.readFileSync("/proc/sys/kernel/random/boot_id", "utf8"));
  return digest(`${boot} ${startTime} ${state === "Z"}`);
}

function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 8);
}

function orEmpty(read: () => string): string {
  try {
    return read();
  } catch {
    return "";
  }
}
