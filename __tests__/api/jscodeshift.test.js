// The meeting of jscodeshift's workers, played in one process. The real program is in e2e/jscodeshift.test.js.
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { jest } from "@jest/globals";
import { optionsOf } from "../../api/jscodeshift/flags.ts";
import { pool } from "../../api/jscodeshift/pool.ts";
import { transformFor } from "../../api/jscodeshift/transform.ts";
import { scratch } from "../support/files.js";

const job = (...files) => ({ only: [], options: { cpus: 2 }, files });

/** Tells each file which files were migrated with it. */
const migrate = async ({ files }) => Object.fromEntries(files.map((file) => [file, files.toSorted().join("")]));

let temporary;
beforeEach(() => {
  temporary = scratch();
  jest.spyOn(os, "cpus").mockReturnValue(Array(8).fill({}));
  jest.spyOn(os, "tmpdir").mockReturnValue(temporary);
  // The host waits as long as it took to start, and a test process may be minutes old.
  jest.spyOn(process, "uptime").mockReturnValue(0);
});
afterEach(() => jest.restoreAllMocks());

const meet = (onMigrate = migrate) => Promise.all([pool(job("a", "b"), onMigrate), pool(job("c"), onMigrate)]);

test("the files of all workers are migrated once, together, and nothing is left behind", async () => {
  const spy = jest.fn(migrate);
  expect(await meet(spy)).toMatchObject([{ a: "abc", b: "abc" }, { c: "abc" }]);
  expect(spy).toHaveBeenCalledTimes(1);
  expect(fs.readdirSync(temporary)).toEqual([]);
});

test("a failure reaches every worker", async () => {
  const outcomes = await meet(() => Promise.reject(new Error("Out of memory.")));
  expect(outcomes).toMatchObject([{ a: { error: "Out of memory." } }, { c: { error: "Out of memory." } }]);
});

test("a worker that comes while the migration runs works alone afterwards", async () => {
  let late;
  await meet(async (pooled) => {
    late = pool(job("d"), migrate);
    await new Promise((resolve) => setTimeout(resolve, 100));
    return migrate(pooled);
  });
  await expect(late).resolves.toEqual({ d: "d" });
});

test("the meeting of a killed run is cleared", async () => {
  let meeting;
  await meet((pooled) => {
    meeting = fs.readdirSync(temporary).toSorted()[0];
    fs.cpSync(path.join(temporary, meeting), path.join(temporary, "kept"), { recursive: true });
    return migrate(pooled);
  });
  fs.renameSync(path.join(temporary, "kept"), path.join(temporary, meeting));
  expect(await meet()).toMatchObject([{ a: "abc" }, { c: "abc" }]);
  expect(fs.readdirSync(temporary)).toEqual([]);
});

test("the workers open no socket, and a long temporary path is no obstacle", async () => {
  const sockets = [jest.spyOn(net.Server.prototype, "listen"), jest.spyOn(net.Socket.prototype, "connect")];
  const long = path.join(temporary, "x".repeat(200));
  fs.mkdirSync(long);
  os.tmpdir.mockReturnValue(long);
  expect(await meet()).toMatchObject([{ a: "abc" }, { c: "abc" }]);
  for (const spy of sockets) expect(spy).not.toHaveBeenCalled();
});

test("without a temporary directory, the error says what to do", async () => {
  os.tmpdir.mockReturnValue(path.join(temporary, "absent"));
  await expect(pool(job("a"), migrate)).rejects.toThrow("no such file or directory. Pass --run-in-band.");
});

test.each([
  [{ "dry-run": true }, "jscodeshift calls it --dry."],
  [{ interactive: true }, "tfshift migrate --interactive"],
  [{ extensions: "js,ts" }, "Pass --extensions=tf"],
])("%j is refused", (options, message) => {
  expect(() => optionsOf({ only: [], options })).toThrow(message);
});

test("--no-outside-callers passes through as `migrate` spells it", () => {
  expect(optionsOf({ only: [], options: { "no-outside-callers": true } }).outsideCallers).toBe(false);
});

test("jscodeshift's test helpers are refused, since their fixture would be written", async () => {
  const call = transformFor([])({ path: "main.tf", source: "" }, { stats() {} }, {});
  await expect(call).rejects.toThrow("needs jscodeshift's runner");
});
