// The built command, with real workers that are really killed.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { git, gitEnv, installHook, isRunning, MODERN, OLD, remote, repository, STUCK, until } from "../bulk/support.js";
import { projectRoot, readTree, writeTree } from "../support/files.js";
import { must, run, scratch, tfshift } from "./support.js";

const bulk = (cwd, args, input) => tfshift(cwd, ["bulk", ...args], { env: gitEnv, input });

async function fleet(cwd, args, input) {
  const { code, stdout, stderr } = await bulk(cwd, [...args, "--format", "json"], input);
  if (stdout === "") throw new Error(stderr);
  return { code, stderr, ...JSON.parse(stdout) };
}

function start(cwd, args, stdio = "ignore") {
  const command = [path.join(projectRoot, "dist/tfshift.js"), "bulk", ...args];
  return spawn(process.execPath, command, { cwd, env: { ...process.env, ...gitEnv }, stdio });
}

function mixedFleet() {
  const cwd = scratch({ list: "a/infra\r\n# also\r\nb/infra\r\n-stuck\r\ndirty\r\nabsent\r\n./a/infra/\r\n" });
  const trees = { "a/infra": OLD, "b/infra": MODERN, "-stuck": STUCK, dirty: OLD };
  for (const [name, texts] of Object.entries(trees)) repository(texts, path.join(cwd, name));
  fs.appendFileSync(path.join(cwd, "dirty/main.tf"), "# mine\n");
  return cwd;
}

let migrated;
beforeAll(async () => {
  const directory = repository();
  await must(tfshift(directory, ["migrate"]));
  migrated = readTree(directory);
});

test("each repository ends as a single run would leave it, whatever happens to the others", async () => {
  const cwd = mixedFleet();
  const { code, stderr, repositories } = await fleet(
    cwd,
    ["-", "--jobs", "2"],
    fs.readFileSync(path.join(cwd, "list")),
  );
  expect(repositories.map(({ name, status, templateProvider }) => [name, status, templateProvider])).toEqual([
    ["a/infra", "migrated", "freed"],
    ["b/infra", "unchanged", "unused"],
    ["-stuck", "unchanged", "needed"],
    ["dirty", "failed", "unknown"],
    ["absent", "failed", "unknown"],
  ]);
  expect(code).toBe(2);
  expect(stderr).toMatch(/^(?:\[\d\/5\] .*\n){5}$/);
  expect(readTree(path.join(cwd, "a/infra"))).toEqual(migrated);
  expect(JSON.parse(fs.readFileSync(path.join(cwd, "tfshift-bulk/fleet.json"))).repositories).toEqual(repositories);

  git(path.join(cwd, "dirty"), "checkout", ".");
  repository(MODERN, path.join(cwd, "absent"));
  expect(await fleet(cwd, ["list"])).toMatchObject({ code: 0, summary: { migrated: 2, resumed: 3 } });
});

test.each([
  [["--push"], "--push needs --branch"],
  [["--branch=-f"], "cannot be the name of a git branch"],
  [["--jobs", "0"], "--jobs has to be a whole number"],
  [["--timeout", "soon"], "--timeout has to be a whole number"],
  [["--target", "new"], "has to be a Terraform version"],
  [["--workdir", "list"], "list cannot be the work directory"],
  [["--output", "absent/fleet.txt"], "--output cannot write"],
])("%j is refused before any work", async (args, message) => {
  const cwd = scratch({ list: "a\n" });
  expect(await bulk(cwd, ["list", ...args])).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
  expect(fs.existsSync(path.join(cwd, "tfshift-bulk/fleet.json"))).toBe(false);
});

test.each([
  ["SIGKILL", "pre-commit"],
  ["SIGKILL", "post-commit"],
  ["SIGINT", "pre-push"],
])("%s during %s leaves no process, and the run resumes", async (signal, hook) => {
  const origin = remote();
  const cwd = scratch({ list: "infra\n" });
  const directory = path.join(cwd, "infra");
  git(cwd, "clone", origin);
  const groupFile = path.join(cwd, "group");
  const removeHook = installHook(
    path.join(directory, ".git"),
    hook,
    `sleep 300 & echo $PPID $$ $! >../pids; mv ../pids ../group; wait`,
  );
  const args = ["list", "--branch", "shift", "--push"];
  const first = start(cwd, args);
  await until(() => fs.existsSync(groupFile));
  expect((await bulk(cwd, args)).stderr).toContain(`Another run (process ${first.pid} `);
  first.kill(signal);
  await once(first, "exit");
  const pids = fs.readFileSync(groupFile, "utf8").match(/\d+/g).map(Number);
  await until(() => !pids.some(isRunning));
  removeHook();

  expect(await fleet(cwd, args)).toMatchObject({ code: 0, summary: { migrated: 1, resumed: 1, pushed: 1, files: 2 } });
  expect([readTree(directory), git(directory, "status", "--short")]).toEqual([migrated, ""]);
  expect(git(origin, "rev-list", "main..shift")).toBe(git(directory, "rev-parse", "HEAD"));
});

test.each([
  ["killed between two files", `process.kill(process.ppid, "SIGKILL"); process.kill(process.pid, "SIGKILL");`],
  ["stuck between two files when its parent is killed", `process.kill(process.ppid, "SIGKILL"); for (;;);`],
])("a worker that is %s is resumed", async (_, fault) => {
  const cwd = scratch({ list: "infra\n" });
  const directory = repository(OLD, path.join(cwd, "infra"));
  writeTree(cwd, {
    "fault.cjs": `const fs = require("fs");
      const rename = fs.renameSync;
      fs.renameSync = (from, to) => {
        if (to.endsWith("outputs.tf")) { fs.writeFileSync("pid", String(process.pid)); ${fault} }
        rename(from, to);
      };`,
  });
  const killed = await tfshift(cwd, ["bulk", "list"], { env: { NODE_OPTIONS: "--require ./fault.cjs" } });
  expect(killed.code).toBe("SIGKILL");
  await until(() => !isRunning(Number(fs.readFileSync(path.join(cwd, "pid"), "utf8"))));
  expect(readTree(directory)).toMatchObject({ "main.tf": migrated["main.tf"], "outputs.tf": OLD["outputs.tf"] });

  expect(await fleet(cwd, ["list"])).toMatchObject({ code: 0, summary: { migrated: 1, fixed: 1, files: 2 } });
  expect(readTree(directory)).toEqual(migrated);
});

test.each([
  [["--dry-run=yes"], '--dry-run takes true or false, not "yes".'],
  [["https://me:secret@localhost/a"], "Unknown argument: https://localhost/a"],
])("%j is refused before anything is done", async (args, message) => {
  const directory = repository();
  expect(await bulk(scratch(), ["-", ...args], directory)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
  expect(readTree(directory)).toEqual(OLD);
});

test("a run goes on when nobody reads its progress any more", async () => {
  const directories = [repository(), repository()];
  const child = start(scratch({ list: directories.join("\n") }), ["list", "--jobs=1"], ["ignore", "ignore", "pipe"]);
  child.stderr.destroy();
  expect(await once(child, "exit")).toEqual([0, null]);
  expect(directories.map(readTree)).toEqual([migrated, migrated]);
});

test("a clone that hangs is given up, and made anew by the next run", async () => {
  const cwd = scratch({ list: `${pathToFileURL(remote())}\n${repository(MODERN)}\n` });
  writeTree(cwd, { config: "[uploadpack]\npackObjectsHook = sleep 300 &&\n" });
  const env = { GIT_CONFIG_GLOBAL: path.join(cwd, "config") };
  const { code, stdout } = await tfshift(cwd, ["bulk", "list", "--timeout", "8", "--jobs", "1"], { env });
  expect(stdout).toContain("Stopped after 8 s (--timeout), while cloning.");
  expect([code, stdout]).toEqual([2, expect.stringContaining("1 unchanged, 1 failed")]);
  expect(await fleet(cwd, ["list"])).toMatchObject({ code: 0, summary: { migrated: 1 } });
});

test("shards merge into the report of one run, whose page can be filtered", async () => {
  const cwd = mixedFleet();
  const whole = await fleet(cwd, ["list", "--dry-run"]);
  for (const index of [1, 2]) {
    await bulk(cwd, ["list", "--dry-run", `--shard=${index}/2`, `--workdir=w${index}`]);
  }
  const merge = (...args) => tfshift(cwd, ["bulk-merge", "w1/fleet.json", ...args]);
  expect(await merge()).toMatchObject({ code: 2, stderr: "tfshift: No report covers shard 2/2.\n" });
  expect(await tfshift(cwd, ["bulk-merge", "-"])).toMatchObject({ code: 2, stdout: "" });
  const merged = JSON.parse((await merge("w2/fleet.json", "--format", "json")).stdout);
  expect([merged.summary, merged.reasons]).toEqual([whole.summary, whole.reasons]);

  await merge("w2/fleet.json", "--format", "html", "--output", "fleet.html");
  const browser = await chromium.launch({ executablePath: (await must(run(cwd, ["which", "chromium"]))).trim() });
  try {
    const page = await browser.newPage();
    await page.goto(pathToFileURL(path.join(cwd, "fleet.html")).href);
    const shown = () => page.locator("#repositories tbody th:visible").allTextContents();
    expect(await shown()).toEqual(["absent", "-stuck", "a/infra", "b/infra", "dirty"]);
    await page.getByRole("button", { name: "Free of" }).click();
    await page.getByRole("searchbox").fill("infra");
    expect(await shown()).toEqual(["a/infra", "b/infra"]);
    await page.getByRole("button", { name: "Failed" }).click();
    expect(await shown()).toEqual([]);
  } finally {
    await browser.close();
  }
});
