// Whether a process lives, and what tells it from another with the same id.
import fs from "node:fs";
import os from "node:os";
import { errorCode } from "../core/errors.ts";

/** Process ids mean the same wherever this text is the same. */
export const pidNamespace = os.hostname() + orEmpty(() => fs.readlinkSync("/proc/self/ns/pid"));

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
export function birthOf(pid: number): string | undefined {
  const stat = orEmpty(() => fs.readFileSync(`/proc/${pid}/stat`, "utf8"));
  if (stat === "") return undefined;
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  const [state, startTime] = [fields[0], fields[19]];
  const boot = orEmpty(() => fs.readFileSync("/proc/sys/kernel/random/boot_id", "utf8"));
  return `${boot} ${startTime} ${state === "Z"}`;
}

function orEmpty(read: () => string): string {
  try {
    return read();
  } catch {
    return "";
  }
}
