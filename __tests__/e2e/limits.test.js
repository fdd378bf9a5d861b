// Input beyond the stated limits is refused, with little memory and time, and the rest of the tree is migrated.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { MAX_FILE_BYTES } from "../../lib/disk/text-file.ts";
import { projectRoot, readTree } from "../support/files.js";
import { must, run, scratch, tfshift } from "./support.js";

const CLI = path.join(projectRoot, "dist/tfshift.js");
const DEPTH = 1_000_000;
const nested = (open, close) => open.repeat(DEPTH) + close.repeat(DEPTH);
const local = (value) => `locals {\n  a = ${value}\n}\n`;
const RENDERS = 'data "template_file" "t" {\n  template = file("t.tpl")\n}\n';
const TOO_DEEP = /nested more than \d+ levels/;

/** The caps are far above what a refusal needs: they turn a runaway into a failure, and measure nothing. */
const capped = (cwd, args) =>
  run(cwd, ["sh", "-c", 'ulimit -t 60 && exec "$@"', "sh", process.execPath, "--max-old-space-size=256", CLI, ...args]);

test.each([
  ["a large file", { "main.tf": local(`"${"a".repeat(MAX_FILE_BYTES)}"`) }, /larger than 16 MiB/],
  ["a large template", { "main.tf": RENDERS, "t.tpl": "a".repeat(MAX_FILE_BYTES + 1) }, /larger than 16 MiB/],
  ["brackets", { "main.tf": local(nested("[", "]")) }, TOO_DEEP],
  ["blocks", { "main.tf": nested("a {\n", "}\n") }, TOO_DEEP],
  ["strings", { "main.tf": local(nested('"${', '}"')) }, TOO_DEEP],
  ["operators", { "main.tf": local(`1${" + 1".repeat(DEPTH)}`) }, TOO_DEEP],
  ["JSON", { "main.tf.json": nested("[", "]") }, TOO_DEEP],
  ["directives", { "main.tf": RENDERS, "t.tpl": nested("%{if a}", "%{endif}") }, TOO_DEEP],
])("%s beyond the limit", async (_, files, cause) => {
  const inFolder = Object.entries(files).map(([name, text]) => [`beyond/${name}`, text]);
  const cwd = scratch({ ...Object.fromEntries(inFolder), "main.tf": 'variable "a" {\n  type = "string"\n}\n' });
  const { code, stdout, stderr } = await capped(cwd, ["migrate", "--format", "json"]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  const report = JSON.parse(stdout);
  expect(report.files).toEqual(["main.tf"]);
  expect(report.findings.filter(({ status }) => status === "skipped")).toMatchObject([
    { file: expect.stringMatching(/^beyond\//), message: expect.stringMatching(cause) },
  ]);
  for (const [file, text] of inFolder) expect(fs.readFileSync(path.join(cwd, file), "utf8") === text).toBe(true);
});

describe("under a limit on the address space", () => {
  const examples = path.join(projectRoot, "examples");
  const limited = (cwd, gigabytes, ...args) =>
    run(cwd, ["sh", "-c", `ulimit -v ${gigabytes}000000 && exec "$@"`, "sh", process.execPath, ...args]);

  // The second has room for one WebAssembly memory, and the examples need three.
  test.each([8, 16])("of %i GB, the command gives the same files and exit codes", async (gigabytes) => {
    const [cwd, free] = [scratch(examples), scratch(examples)];
    expect(await limited(cwd, gigabytes, CLI, "check")).toMatchObject({ code: 1, stderr: "" });
    expect(await must(limited(cwd, gigabytes, CLI, "migrate"))).toBe(await must(tfshift(free, ["migrate"])));
    expect(readTree(cwd)).toEqual(readTree(free));
  });

  const oldType = { "main.tf": 'variable "a" {\n  type = "string"\n}\n' };
  const inShell = (cwd, script) => run(cwd, ["sh", "-c", `ulimit -v 8000000; ${script}`, "sh", process.execPath, CLI]);

  test("a descriptor that an argument names stays open", async () => {
    const cwd = scratch(oldType);
    expect(await inShell(cwd, '"$@" check --quiet --format json --output /dev/fd/7 7>report')).toMatchObject({
      code: 1,
    });
    expect(JSON.parse(readTree(cwd).report).files).toEqual(["main.tf"]);
  });

  test.each(["SIGTERM", "SIGKILL"])("%s ends the command, and nothing is written afterwards", async (signal) => {
    const cwd = scratch(oldType);
    // Node closes its own pipe to a child that exits, so the answers come through a named one.
    const script = 'ulimit -v 8000000; mkfifo answers; exec "$@" migrate --interactive <>answers';
    const child = spawn("sh", ["-c", script, "sh", process.execPath, CLI], { cwd });
    await once(child.stderr, "data");
    child.kill(signal);
    // The streams close once both processes have ended.
    expect(await once(child, "close")).toEqual([null, signal]);
    expect(fs.readFileSync(path.join(cwd, "main.tf"), "utf8")).toBe(oldType["main.tf"]);
  });

  test("the library writes everything, or nothing and says what to do", async () => {
    const cwd = scratch(oldType);
    const script = `const { planPaths, writeMigration } = await import(process.argv[1]);
      await writeMigration(await planPaths(["."])).catch((error) => console.log(String(error)));`;
    const library = path.join(projectRoot, "dist/index.js");
    const said = await must(limited(cwd, 8, "--input-type=module", "--eval", script, library));
    // From version 26 on, Node does without the reservation by itself.
    const isWritten = readTree(cwd)["main.tf"].includes("type = string");
    expect(said).toMatch(isWritten ? /^$/ : /^UsageError: .*NODE_OPTIONS=--disable-wasm-trap-handler/);
  });
});
