// Brings the workers of one jscodeshift run together. The first to open a local socket is the host: it waits for the
// files of the others, migrates once and tells them the outcome. The socket goes with it, so a run leaves nothing.
import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { failureOf, type Job, type Outcomes } from "./job.ts";

type Migrate = (job: Job) => Promise<Outcomes>;

/** How long the host waits for a worker that has to come, and at least for one that may not exist. */
const PATIENCE_MS = { certain: 60_000, possible: 1500 };
const MAX_ATTEMPTS = 10;

export async function pool(job: Job, migrate: Migrate): Promise<Outcomes> {
  if (mostWorkers(job) === 1) return migrate(job);
  const socketPath = socketOf(job);
  for (let attempt = 1; ; attempt++) {
    try {
      const server = await tryToListen(socketPath);
      return await (server ? host(server, job, migrate) : visit(socketPath, job));
    } catch (error) {
      // The host is not yet listening, has just left, or was killed in an earlier run and left its socket.
      if (attempt === MAX_ATTEMPTS) throw new Error(`The workers cannot meet (${String(error)}). Pass --run-in-band.`);
      const isRefused = (error as NodeJS.ErrnoException).code === "ECONNREFUSED";
      if (isRefused && attempt === MAX_ATTEMPTS / 2) fs.rmSync(socketPath, { force: true });
      await sleep(100);
    }
  }
}

/** jscodeshift starts this many, or one for each file if there are fewer files. */
function mostWorkers({ options }: Job): number {
  return Math.min(Math.max(os.cpus().length - 1, 1), Math.ceil(Number(options.cpus)) || Infinity);
}

function socketOf({ only, options }: Job): string {
  const run = JSON.stringify([process.ppid, process.cwd(), only, options]);
  const name = `tfshift-${createHash("sha256").update(run).digest("hex").slice(0, 16)}`;
  return path.join(process.platform === "win32" ? String.raw`\\.\pipe` : os.tmpdir(), name);
}

async function tryToListen(socketPath: string): Promise<http.Server | undefined> {
  const server = http.createServer();
  try {
    await once(server.listen(socketPath), "listening");
    return server;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EADDRINUSE") return undefined;
    throw error;
  }
}

async function host(server: http.Server, job: Job, migrate: Migrate): Promise<Outcomes> {
  const guests: { files: string[]; response: http.ServerResponse }[] = [];
  server.on("request", (request, response) => {
    json(request).then(
      (files) => guests.push({ files: files as string[], response }),
      () => response.destroy(),
    );
  });
  const allFiles = () => [...job.files, ...guests.flatMap(({ files }) => files)];

  // Workers start together, so a slow start of this one is a measure of how far behind another may be.
  const [start, startUpMs] = [performance.now(), process.uptime() * 1000];
  for (let workers = 1; workers < mostWorkers(job); workers = guests.length + 1) {
    const patience = allFiles().length > workers ? PATIENCE_MS.certain : Math.max(PATIENCE_MS.possible, startUpMs);
    if (performance.now() - start > patience) break;
    await sleep(10);
  }

  const [present, files] = [[...guests], allFiles()];
  const outcomes = await migrate({ ...job, files }).catch((error: unknown) => failureOf(files, error));
  await Promise.all(
    present.map(async ({ files, response }) => {
      response.end(JSON.stringify(Object.fromEntries(files.map((file) => [file, outcomes[file]]))));
      if (!response.closed) await once(response, "close");
    }),
  );
  // A worker that came too late is cut off and starts again, with the files as they now are.
  server.close().closeAllConnections();
  return outcomes;
}

async function visit(socketPath: string, { files }: Job): Promise<Outcomes> {
  const request = http.request({ socketPath, method: "POST", agent: false }).end(JSON.stringify(files));
  const [response] = (await once(request, "response")) as [http.IncomingMessage];
  return (await json(response)) as Outcomes;
}
