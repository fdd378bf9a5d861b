// The meeting of jscodeshift's workers, played in one process. The real program is in e2e/jscodeshift.test.js.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { jest } from "@jest/globals";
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

(process.platform === "linux" ? test : test.skip)("the socket of a killed run is cleared", async () => {
  let socket;
  await meet((pooled) => {
    socket = path.join(temporary, fs.readdirSync(temporary)[0]);
    fs.linkSync(socket, `${socket}.kept`);
    return migrate(pooled);
  });
  fs.renameSync(`${socket}.kept`, socket);
  expect(await pool(job("a"), migrate)).toEqual({ a: "a" });
  expect(fs.readdirSync(temporary)).toEqual([]);
});

test("jscodeshift's test helpers are refused, since their fixture would be written", async () => {
  const call = transformFor([])({ path: "main.tf", source: "" }, { stats() {} }, {});
  await expect(call).rejects.toThrow("needs jscodeshift's runner");
});
