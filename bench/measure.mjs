// Measures whole processes with GNU time.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "tfshift-bench-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));

const NOT_FOUND = 127;

function once({ command, cwd, exits = [0], prepare }) {
  prepare?.();
  const report = path.join(scratch, "time");
  // Neither belongs to the work: Terraform's check for updates, and certificates that Node would load at each start.
  const env = { ...process.env, CHECKPOINT_DISABLE: "1", NODE_EXTRA_CA_CERTS: undefined };
  const { status, error } = spawnSync("time", ["-f", "%e %U %S %M", "-o", report, ...command], {
    cwd,
    env,
    stdio: "ignore",
  });
  if (error) throw new Error("The benchmark needs GNU time on PATH.", { cause: error });
  if (status === NOT_FOUND) return undefined;
  if (!exits.includes(status)) throw new Error(`${command.join(" ")} exited with ${status} in ${cwd}.`);
  const [wall, user, system, kilobytes] = fs
    .readFileSync(report, "utf8")
    .trim()
    .split("\n")
    .at(-1)
    .split(" ")
    .map(Number);
  return { wall, cpu: user + system, megabytes: kilobytes / 1024 };
}

/** Medians, with the contenders taking turns after one run that warms the caches. Undefined for a missing program. */
export function measure(contenders, runs) {
  once(contenders[0]);
  const rounds = Array.from({ length: runs }, () => contenders.map(once));
  return contenders.map((_, index) => {
    const samples = rounds.map((round) => round[index]);
    const median = (field) => samples.map((sample) => sample[field]).sort((a, b) => a - b)[runs >> 1];
    return samples[0] && { wall: median("wall"), cpu: median("cpu"), megabytes: median("megabytes") };
  });
}
