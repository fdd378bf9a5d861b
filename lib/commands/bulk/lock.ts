// Keeps two runs out of one work directory. Each run leaves a file of its own and then looks for others,
// so that there is no moment in which two can both take over from a dead one.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isRunning } from "../../system/processes.ts";
import { causeOf, UsageError } from "../../core/errors.ts";

/** The process id and the host. A file with any other name is the user's. */
const HOLDER = /^(\d+)@(.*)/;
const HEARTBEAT_MS = 2_000;
/** After this long without a heartbeat, a run is dead, even on another machine or if its process id is reused. */
const SILENCE_MS = 30_000;
/** The workers of a killed run need a moment to notice and stop. */
const ORPHAN_GRACE_MS = 500;

/** Returns the function that releases the lock. `onLost` is called if another run has taken over. */
export async function lockWorkdir(workdir: string, onLost: () => void): Promise<() => void> {
  const directory = path.join(workdir, "lock");
  const host = encodeURIComponent(os.hostname());
  const own = path.join(directory, `${process.pid}@${host}`);
  try {
    fs.mkdirSync(directory, { recursive: true });
    fs.writeFileSync(own, "");
  } catch (error) {
    throw new UsageError(`${directory} cannot hold the lock: ${causeOf(error)}. Pass another --workdir.`);
  }

  const others = fs.readdirSync(directory).filter((name) => HOLDER.test(name) && name !== path.basename(own));
  for (const name of others) {
    const file = path.join(directory, name);
    const [, pid, itsHost] = HOLDER.exec(name) ?? [];
    const lastBeat = fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - lastBeat < SILENCE_MS && (itsHost !== host || isRunning(Number(pid)))) {
      fs.rmSync(own, { force: true });
      throw new UsageError(
        `Another run (process ${pid} on ${itsHost}) is using ${workdir}. Wait for it, or pass another --workdir. ` +
          `If it was killed, its lock lapses within ${SILENCE_MS / 1000} seconds.`,
      );
    }
    fs.rmSync(file, { force: true });
  }
  if (others.length > 0) await sleep(ORPHAN_GRACE_MS);

  const beat = () => fs.utimes(own, new Date(), new Date(), (error) => error && onLost());
  const heartbeat = setInterval(beat, HEARTBEAT_MS).unref();
  return () => {
    clearInterval(heartbeat);
    fs.rmSync(own, { force: true });
  };
}
