import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { parseList } from "../../lib/commands/bulk/list.ts";
import { lockWorkdir } from "../../lib/commands/bulk/lock.ts";
import { runPool } from "../../lib/commands/bulk/workers/pool.ts";
import { scratch, writeTree } from "../support/files.js";
import { isRunning, until } from "./support.js";

/** Behaves as the entry's name says. */
const WORKER = `
import { spawn } from "node:child_process";
import fs from "node:fs";
process.on("message", ({ name, workdir }) => {
  process.send({ step: "planning" });
  if (name === "crash") throw new RangeError("Out of luck");
  if (name === "killed") process.kill(process.pid, "SIGKILL");
  if (name.includes("denied")) return process.send({ error: "Bad token long-secret", memory: 0 });
  if (name === "hang") {
    const child = spawn(process.execPath, ["-e", "setTimeout(() => {}, 1e5)"]);
    fs.writeFileSync(workdir + "/pids", process.pid + " " + child.pid);
    process.on("SIGTERM", () => {});
    for (;;);
  }
  process.send({ outcome: { name, pid: process.pid }, memory: name === "large" ? 2 ** 32 : 0 });
});
`;

function run(names, settings = {}) {
  const workdir = scratch({ "worker.mjs": WORKER });
  const outcomes = runPool(parseList(Buffer.from(names.join("\n")), "list", workdir), {
    workdir,
    jobs: 1,
    timeoutSeconds: 100,
    workerScript: pathToFileURL(path.join(workdir, "worker.mjs")),
    jobFor: ({ name }) => ({ name, workdir }),
    onStep: () => {},
    onOutcome: () => {},
    signal: new AbortController().signal,
    ...settings,
  });
  const file = path.join(workdir, "pids");
  return {
    outcomes,
    pids: () => (fs.existsSync(file) ? fs.readFileSync(file, "utf8").match(/\d+/g)?.map(Number) : null),
  };
}

describe("the pool", () => {
  test("goes on after a crash, a kill or an error", async () => {
    const outcomes = await run(["crash", "a", "killed", "https://me:long-secret@host/denied", "b"], { jobs: 2 })
      .outcomes;
    expect(outcomes.map(({ name, error }) => [name, error])).toEqual([
      ["crash", "The worker process died while planning: RangeError: Out of luck"],
      ["a", undefined],
      ["killed", "The worker process died while planning: SIGKILL"],
      ["https://host/denied", "Bad token ***"],
      ["b", undefined],
    ]);
  });

  test("ends a worker that hangs, and what it started", async () => {
    const { outcomes, pids } = run(["hang", "a"], { timeoutSeconds: 5 });
    expect((await outcomes).map(({ error }) => error)).toEqual([
      "Stopped after 5 s (--timeout), while planning.",
      undefined,
    ]);
    await until(() => !pids().some(isRunning));
  });

  test("keeps a worker until it has grown large", async () => {
    const [a, large, b] = (await run(["a", "large", "b"]).outcomes).map(({ pid }) => pid);
    expect(large).toBe(a);
    expect(b).not.toBe(a);
    expect([a, b].filter(isRunning)).toEqual([]);
  });

  test("counts nothing as failed when it is interrupted", async () => {
    const stop = new AbortController();
    const { outcomes, pids } = run(["a", "hang", "b"], { signal: stop.signal });
    await until(pids);
    stop.abort();
    expect((await outcomes).map(({ name }) => name)).toEqual(["a"]);
  });
});

describe("the lock", () => {
  const host = encodeURIComponent(os.hostname());
  const lockedBy = (holder) => scratch({ [`lock/${holder}`]: "" });

  test("leaves the user's own files alone", async () => {
    const workdir = scratch({ "lock/main.tf": "", "lock/modules/main.tf": "" });
    (await lockWorkdir(workdir, () => {}))();
    expect(fs.readdirSync(path.join(workdir, "lock"))).toEqual(["main.tf", "modules"]);
    await expect(lockWorkdir(scratch({ lock: "" }), () => {})).rejects.toThrow("cannot hold the lock");
  });

  test.each([`${process.ppid}@${host}`, "1@elsewhere"])("of a live run is respected", async (holder) => {
    const workdir = lockedBy(holder);
    await expect(lockWorkdir(workdir, () => {})).rejects.toThrow("Another run");
    expect(fs.readdirSync(path.join(workdir, "lock"))).toEqual([holder]);
  });

  test("of a dead or silent run is taken over", async () => {
    const workdir = lockedBy(`${spawnSync("git", ["version"]).pid}@${host}`);
    writeTree(workdir, { "lock/1@elsewhere": "" });
    fs.utimesSync(path.join(workdir, "lock/1@elsewhere"), 1, 1);
    const unlock = await lockWorkdir(workdir, () => {});
    expect(fs.readdirSync(path.join(workdir, "lock"))).toEqual([`${process.pid}@${host}`]);
    unlock();
    expect(fs.readdirSync(path.join(workdir, "lock"))).toEqual([]);
  });
});
