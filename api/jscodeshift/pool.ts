// Brings the workers of one jscodeshift run together, through files in the temporary directory. The first to come is the
// host: it waits for the files of the others, migrates once and tells them the outcome. A run leaves nothing behind.
//
//   MEETING/HOST/NAME.json   the files of each guest. HOST is a run's name, which tells whether it is still alive.
//   NAME/outcomes.json       the answer, in the guest's own directory
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { causeOf } from "../../lib/core/errors.ts";
import { asRun, isAlive } from "../../lib/disk/runs.ts";
import { failureOf, type Job, type Outcomes } from "./job.ts";

type Migrate = (job: Job) => Promise<Outcomes>;

interface Guest {
  readonly files: readonly string[];
  readonly answerFile: string;
}

/** How long the host waits for a worker that has to come, and at least for one that may not exist. */
const PATIENCE_MS = { certain: 60_000, possible: 1500 };
const POLL_MS = 20;
const MOST_ATTEMPTS = 200;

export async function pool(job: Job, migrate: Migrate): Promise<Outcomes> {
  if (mostWorkers(job) === 1) return migrate(job);
  const meeting = meetingOf(job);
  return asRun(async (run) => {
    let own: string | undefined;
    try {
      own = fs.mkdtempSync(`${meeting}-`);
      fs.mkdirSync(path.join(own, run));
      for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        // A directory cannot be renamed over one that holds anything, so only one worker succeeds.
        if (tried(fs.renameSync, own, meeting)) return await host(path.join(meeting, run), job, migrate);
        const outcomes = await visit(meeting, own, job);
        if (outcomes) return outcomes;
        await sleep(POLL_MS);
      }
      throw new Error("it is in use");
    } catch (error) {
      throw new Error(`The workers cannot meet in ${meeting}: ${causeOf(error)}. Pass --run-in-band.`, {
        cause: error,
      });
    } finally {
      if (own !== undefined) fs.rmSync(own, { recursive: true, force: true });
    }
  });
}

/** jscodeshift starts this many, or one for each file if there are fewer files. */
function mostWorkers({ options }: Job): number {
  return Math.min(Math.max(os.cpus().length - 1, 1), Math.ceil(Number(options.cpus)) || Infinity);
}

function meetingOf({ only, options }: Job): string {
  const run = JSON.stringify([process.ppid, process.cwd(), only, options]);
  return path.join(os.tmpdir(), `tfshift-${createHash("sha256").update(run).digest("hex").slice(0, 16)}`);
}

async function host(room: string, job: Job, migrate: Migrate): Promise<Outcomes> {
  try {
    const guests = await gather(room, job);
    const files = [job, ...guests].flatMap((worker) => worker.files);
    const outcomes = await migrate({ ...job, files }).catch((error: unknown) => failureOf(files, error));
    for (const { answerFile, files } of guests) {
      tried(send, answerFile, Object.fromEntries(files.map((file) => [file, outcomes[file]])));
    }
    return outcomes;
  } finally {
    // A worker that came too late gets no answer and starts again, with the files as they now are.
    close(room);
  }
}

async function gather(room: string, job: Job): Promise<Guest[]> {
  const guests = new Map<string, Guest>();
  let fileCount = job.files.length;
  // Workers start together, so a slow start of this one is a measure of how far behind another may be.
  const [start, startUpMs] = [performance.now(), process.uptime() * 1000];
  for (; ; await sleep(POLL_MS)) {
    for (const name of fs.readdirSync(room).filter((name) => name.endsWith(".json") && !guests.has(name))) {
      const guest = receive(path.join(room, name)) as Guest;
      guests.set(name, guest);
      fileCount += guest.files.length;
    }
    const workers = guests.size + 1;
    const patience = fileCount > workers ? PATIENCE_MS.certain : Math.max(PATIENCE_MS.possible, startUpMs);
    if (workers >= mostWorkers(job) || performance.now() - start > patience) return [...guests.values()];
  }
}

/** Undefined if the host has left, or was killed, without an answer. */
async function visit(meeting: string, own: string, { files }: Job): Promise<Outcomes | undefined> {
  const owner = fs.lstatSync(meeting, { throwIfNoEntry: false })?.uid;
  if (owner !== undefined && owner !== fs.statSync(own).uid) throw new Error("it belongs to another user");
  const [hostRun = ""] = tried(() => fs.readdirSync(meeting))?.result ?? [];
  if (hostRun === "") return void tried(fs.rmdirSync, meeting);

  const room = path.join(meeting, hostRun);
  const answerFile = path.join(own, "outcomes.json");
  if (!tried(send, path.join(room, `${path.basename(own)}.json`), { files, answerFile })) return undefined;
  while (!fs.existsSync(answerFile) && fs.existsSync(room) && isAlive(hostRun)) await sleep(POLL_MS);
  if (fs.existsSync(answerFile)) return receive(answerFile) as Outcomes;
  close(room);
  return undefined;
}

/** The meeting itself stays if it is the next host's by now. */
function close(room: string): void {
  fs.rmSync(room, { recursive: true, force: true, maxRetries: 5 });
  tried(fs.rmdirSync, path.dirname(room));
}

function send(file: string, value: object): void {
  fs.writeFileSync(`${file}.partial`, JSON.stringify(value));
  fs.renameSync(`${file}.partial`, file);
}

function receive(file: string): unknown {
  return JSON.parse(fs.readFileSync(file, "utf8"));
}

/** For a step that fails if another worker was quicker. */
function tried<Args extends unknown[], Result>(step: (...args: Args) => Result, ...args: Args) {
  try {
    return { result: step(...args) };
  } catch {
    return undefined;
  }
}
