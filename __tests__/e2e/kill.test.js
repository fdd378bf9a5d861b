// The built command under real signals and real limits.
import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { posixTest, repository } from "../engine/support.js";
import { projectRoot, readTree } from "../support/files.js";
import { must, run, tfshift } from "./support.js";

const textsWith = (value) =>
  Object.fromEntries(
    ["a/one", "a/two", "b/three"].map((name) => [`${name}.tf`, `locals {\n  ${name.slice(2)} = ${value}\n}\n`]),
  );

const OLD = textsWith('list("x")');
const NEW = textsWith('tolist(["x"])');
const COMMAND = path.join(projectRoot, "dist/tfshift.js");
const SIGNALLED = ["--import", path.join(import.meta.dirname, "kill-preload.js"), COMMAND, "migrate"];
/** The journal's rename comes first, so one file has been replaced. */
const HALF_WAY = { KILL_CALLS: "rename", KILL_STEP: "3" };

const signalled = (cwd, env) => run(cwd, [process.execPath, ...SIGNALLED], { env });

posixTest("killed at each step, the next run finishes the job with the git guard on", async () => {
  let step = 1;
  for (; ; step++) {
    const cwd = repository(OLD);
    const { code } = await signalled(cwd, { KILL_CALLS: "write|rename|unlink", KILL_STEP: String(step) });
    if (code === 0) break;
    expect(code).toBe("SIGKILL");
    await must(tfshift(cwd, ["migrate"]));
    expect(readTree(cwd)).toEqual(NEW);
  }
  expect(step).toBe(14);
});

posixTest("after an interrupt, check and a dry run say so and write nothing", async () => {
  const cwd = repository(OLD);
  expect((await signalled(cwd, { ...HALF_WAY, KILL_SIGNAL: "SIGINT" })).code).toBe("SIGINT");
  const left = readTree(cwd);
  expect(left).toMatchObject({ ...OLD, "a/one.tf": NEW["a/one.tf"] });

  const unfinished = expect.stringContaining("unfinished");
  expect(await tfshift(cwd, ["check"])).toMatchObject({ code: 1, stdout: unfinished });
  expect(await tfshift(cwd, ["migrate", "--dry-run"])).toMatchObject({ code: 0, stderr: unfinished });
  expect(await tfshift(cwd, ["migrate", "b"])).toMatchObject({ code: 2, stderr: unfinished });
  for (const format of ["json", "markdown", "sarif", "github", "html"])
    expect(await tfshift(cwd, ["check", "--format", format])).toMatchObject({ code: 1, stdout: unfinished });
  expect(readTree(cwd)).toEqual(left);
});

posixTest("a run that is paused half way is left alone by another, and then ends well", async () => {
  const cwd = repository(OLD);
  const env = { ...process.env, ...HALF_WAY, KILL_SIGNAL: "SIGSTOP" };
  const paused = spawn(process.execPath, SIGNALLED, { cwd, env, stdio: "ignore" });
  const exited = once(paused, "exit");
  const state = () => must(run(cwd, ["ps", "-o", "stat=", "-p", String(paused.pid)]));
  try {
    while (!(await state()).includes("T")) await sleep(100);
    const { code, stderr } = await tfshift(cwd, ["migrate", "b"]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("Another tfshift run is writing")]);
  } finally {
    paused.kill("SIGCONT");
  }
  expect([(await exited)[0], readTree(cwd)]).toEqual([0, NEW]);
});

test("runs that start together do not mix", async () => {
  const cwd = repository(OLD);
  const runs = await Promise.all([".", ".", "b"].map((given) => tfshift(cwd, ["migrate", given])));
  expect(runs.map(({ code }) => code)).toContain(0);
  expect([NEW, { ...OLD, "b/three.tf": NEW["b/three.tf"] }]).toContainEqual(readTree(cwd));
});

posixTest("a write that the system cuts short leaves everything as it was", async () => {
  const texts = { ...OLD, "b/three.tf": OLD["b/three.tf"] + "# padding\n".repeat(1000) };
  const cwd = repository(texts);
  const { code, stderr } = await run(cwd, [
    "sh",
    "-c",
    'ulimit -f 2 && exec "$@"',
    "sh",
    process.execPath,
    COMMAND,
    "migrate",
  ]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("b/three.tf: File too large. Nothing was written.")]);
  expect(readTree(cwd)).toEqual(texts);
});
