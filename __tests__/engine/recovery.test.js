import { spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { asRun, isAlive } from "../../lib/disk/runs.ts";
import { refusalsOf, writeMigration } from "../../lib/commands/migration.ts";
import { renderMarkdown } from "../../lib/report/markdown.ts";
import { renderText } from "../../lib/report/terminal/index.ts";
import { readTree, scratch, writeTree } from "../support/files.js";
import { stopped } from "./faults.js";
import { commitAll, each, git, migrate, planIn, posixTest, repository } from "./support.js";

const OLD = { "a/one.txt": "OLD 1\n", "b/three.txt": "OLD 3\n", "b/two.txt": "OLD 2\n" };
const NEW = { "a/one.txt": "NEW 1\n", "b/three.txt": "NEW 3\n", "b/two.txt": "NEW 2\n" };

const under = (top, texts) => Object.fromEntries(Object.entries(texts).map(([file, text]) => [`${top}/${file}`, text]));

/** Stops a write when all files but b/two.txt are replaced. */
async function halfDone(cwd = scratch(OLD), settings = {}) {
  await stopped(
    () => migrate(cwd, settings),
    (_, call, [, to]) => call === "renameSync" && to.endsWith("two.txt"),
  );
  expect(readTree(cwd)).toMatchObject({ ...NEW, "b/two.txt": OLD["b/two.txt"] });
  return cwd;
}

async function expectRefusal(cwd, text, settings) {
  const before = readTree(cwd);
  expect(await migrate(cwd, settings)).toEqual([expect.stringContaining(text)]);
  expect(readTree(cwd)).toEqual(before);
}

test("the plan says that a write is unfinished, and reports every fix afresh", async () => {
  const { findings, changes, errors } = await planIn(await halfDone());
  expect(errors).toEqual([]);
  expect(findings.map(({ code }) => code)).toEqual(["unfinished-write", "demo"]);
  expect(findings[0].help).toContain("rolls back a/one.txt and b/three.txt");
  expect(changes.map(({ file }) => file)).toEqual(Object.keys(OLD));
});

test("a rollback alone counts as a pending change", async () => {
  const { changes } = await planIn(await halfDone(), { transforms: [] });
  expect(changes).toMatchObject([{ before: "NEW 1\n", after: "OLD 1\n" }, { after: "OLD 3\n" }]);
});

describe("the reports", () => {
  const preview = { written: false, color: false, transforms: [] };

  test("say what a recovery is", async () => {
    expect(renderMarkdown(await planIn(await halfDone()), preview)).toContain("| `common` | Recovers a write");
  });

  test("do not call a blocked run clean", async () => {
    expect(renderText(await planIn(await halfDone(), { paths: ["a"] }), preview)).toBe("Nothing was migrated.\n");
  });

  test("do not count the recovery as a site", async () => {
    const migration = await planIn(await halfDone());
    const sites = migration.findings.filter(({ transform }) => transform !== "common");
    expect(sites).toHaveLength(migration.findings.length - 1);
    expect(renderText(migration, preview)).toContain(`Would fix ${sites.length} site `);
  });

  test("count no files where there are only leftovers", async () => {
    const cwd = await halfDone();
    writeTree(cwd, NEW);
    expect(renderText(await planIn(cwd), preview)).toContain("Would tidy up after a stopped run");
  });
});

describe("the git guard", () => {
  test("foresees no refusal of half-done work", async () => {
    expect(await refusalsOf(await planIn(await halfDone(repository(OLD))))).toEqual([]);
  });

  test.each([
    ["as it was left", () => {}],
    ["staged", (cwd) => git(cwd, "add", "--all")],
    ["committed", commitAll],
    ["undone with git", (cwd) => git(cwd, "checkout", ".")],
  ])("lets half-done work through that is %s", async (_, act) => {
    const cwd = await halfDone(repository(OLD));
    act(cwd);
    expect(await migrate(cwd)).toEqual([]);
    expect(readTree(cwd)).toEqual(NEW);
  });

  test("still refuses over the user's own edit, after the rollback", async () => {
    const cwd = await halfDone(repository(OLD));
    writeTree(cwd, { "b/two.txt": "OLD 2\nmine\n" });
    expect(await migrate(cwd)).toEqual([expect.stringContaining("b/two.txt has uncommitted changes")]);
    expect(readTree(cwd)).toEqual({ ...OLD, "b/two.txt": "OLD 2\nmine\n" });
  });
});

describe("an edit after the stop", () => {
  test("to a file that was not yet replaced is kept", async () => {
    const cwd = await halfDone();
    writeTree(cwd, { "b/two.txt": "OLD 2\nmine\n" });
    expect(await migrate(cwd)).toEqual([]);
    expect(readTree(cwd)).toEqual({ ...NEW, "b/two.txt": "NEW 2\nmine\n" });
  });

  test("to a replaced file is kept, and the write is completed", async () => {
    const cwd = await halfDone();
    writeTree(cwd, { "a/one.txt": "NEW 1\nmine\n" });
    expect(await migrate(cwd, { transforms: [] })).toEqual([]);
    expect(readTree(cwd)).toEqual({ ...NEW, "a/one.txt": "NEW 1\nmine\n" });
  });

  test.each([
    ["to both sides", { "a/one.txt": "NEW 1\nmine\n", "b/two.txt": "mine\n" }, "edits to b/two.txt and a/one.txt"],
    ["that took the fix out", { "a/one.txt": "OLD 1\nmine\n" }, "edits to a/one.txt"],
  ])("%s leaves it to the user", async (_, edits, text) => {
    const cwd = await halfDone();
    writeTree(cwd, edits);
    await expectRefusal(cwd, text);
  });

  test("and after the next plan stops the recovery", async () => {
    const cwd = await halfDone();
    const migration = await planIn(cwd);
    writeTree(cwd, { "b/three.txt": "NEW 3\nmine\n" });
    const before = readTree(cwd);
    expect(await writeMigration(migration)).toEqual([expect.stringContaining("b/three.txt: It changed")]);
    expect(readTree(cwd)).toEqual(before);
  });
});

describe("other paths", () => {
  test("a copy is recovered without touching the original", async () => {
    const original = await halfDone();
    const [before, copy] = [readTree(original), scratch(original)];
    expect(await migrate(copy)).toEqual([]);
    expect([readTree(copy), readTree(original)]).toEqual([NEW, before]);
  });

  test("a parent directory recovers a moved tree and a copy beside it", async () => {
    const [cwd, parent] = [await halfDone(), scratch()];
    fs.cpSync(cwd, path.join(parent, "copy"), { recursive: true });
    fs.renameSync(cwd, path.join(parent, "moved"));
    expect(await migrate(parent)).toEqual([]);
    expect(readTree(parent)).toEqual({ ...under("copy", NEW), ...under("moved", NEW) });
  });

  test.each(["a", "b"])("the subdirectory %s says which paths are needed", async (one) => {
    await expectRefusal(await halfDone(), "on paths that include a and b", { paths: [one] });
  });

  test("an excluded file is not recovered", async () => {
    await expectRefusal(await halfDone(), "It takes in a/one.txt, which", { exclude: ["one.txt"] });
  });

  test.each([
    ["a", "there is no longer a directory for"],
    ["b", "moved away from the others"],
  ])("the directory %s, copied alone, is noticed", async (one, text) => {
    const parent = scratch();
    fs.cpSync(path.join(await halfDone(), one), path.join(parent, one), { recursive: true });
    await expectRefusal(parent, text);
  });

  test("a write over two repositories is recovered as one", async () => {
    const cwd = scratch(OLD);
    const paths = ["a", "b"];
    for (const one of paths) commitAll(path.join(cwd, one));
    expect(await migrate(await halfDone(cwd, { paths }), { paths })).toEqual([]);
    expect(readTree(cwd)).toMatchObject(NEW);
  });

  test("what a run left before its journal is tidied one directory at a time", async () => {
    const cwd = scratch(OLD);
    await stopped(
      () => migrate(cwd),
      (_, call) => call === "renameSync",
    );
    for (const one of ["a", "b"]) expect(await migrate(cwd, { paths: [one] })).toEqual([]);
    expect(readTree(cwd)).toEqual(NEW);
  });

  test("of two runs that recover at once, one does", async () => {
    const cwd = await halfDone();
    const plans = [await planIn(cwd), await planIn(cwd)];
    const errors = await Promise.all(plans.map((migration) => writeMigration(migration)));
    expect(errors.filter(({ length }) => length === 0)).toHaveLength(1);
    expect(readTree(cwd)).toEqual(NEW);
  });
});

describe("a journal that tfshift did not write", () => {
  const JOURNAL = "inside/.tfshift-0-0-0-0-0-0.journal";
  const texts = { "inside/x.txt": "same", "inside/y.txt": "same", "inside/vendor/z.txt": "same", "out.txt": "same" };
  const naming = (file) => {
    const files = [
      { file: "x.txt", before: "same", after: "other" },
      { file, before: "planted", after: "same" },
    ];
    return JSON.stringify({ version: 1, files });
  };
  const paths = ["inside"];

  test.each([
    ["leads outside", naming("../out.txt"), "may not write"],
    ["leads into a directory that is never entered", naming("vendor/z.txt"), "may not write"],
    ["has another version", '{"version":2}', "another version"],
    ["is not JSON", "{", "damaged"],
    ["is null", "null", "damaged"],
    ["has entries of the wrong type", '{"version":1,"files":[{"file":1}]}', "damaged"],
    ["has a NUL in a path", naming("y\0.txt"), "damaged"],
  ])("is refused if it %s", async (_, journal, text) => {
    await expectRefusal(scratch({ ...texts, [JOURNAL]: journal }), text, { paths });
  });

  posixTest("is refused if it leads through a link", async () => {
    const cwd = scratch({ ...texts, [JOURNAL]: naming("link.txt") });
    fs.symlinkSync("../out.txt", path.join(cwd, "inside/link.txt"));
    await expectRefusal(cwd, "may not write", { paths });
  });

  posixTest("does not hang as a named pipe", async () => {
    const cwd = scratch(texts);
    spawnSync("mkfifo", [path.join(cwd, JOURNAL)]);
    expect(await migrate(cwd)).toEqual([expect.stringContaining("damaged")]);
  });
});

describe("whether a run is alive", () => {
  const MINUTE = 60_000;
  const FIELDS = ["time", "machine", "pid", "birth", "instance", "count"];
  const runWith = ({ age = 0, ...changes }) =>
    asRun(async (run) => {
      const fields = { time: (Date.now() - age).toString(36), instance: "other", ...changes };
      return run
        .split("-")
        .map((value, index) => fields[FIELDS[index]] ?? value)
        .join("-");
    });

  test("this process's own run is, until it ends", async () => {
    const [during, run] = await asRun(async (name) => [isAlive(name), name]);
    expect([during, isAlive(run)]).toEqual([true, false]);
  });

  test("a process that has ended is not", async () => {
    expect(isAlive(await runWith({ pid: spawnSync(process.execPath, ["--version"]).pid }))).toBe(false);
  });

  (process.platform === "linux" ? test : test.skip)("a slow run is, and a reused process id is not", async () => {
    expect(isAlive(await runWith({ age: 60 * MINUTE }))).toBe(true);
    // Not the parent: it may have started within the same clock tick as this process.
    const younger = spawn(process.execPath, ["-e", "process.stdin.resume()"]);
    const isTakenForOurs = isAlive(await runWith({ pid: younger.pid }));
    younger.kill();
    expect(isTakenForOurs).toBe(false);
  });

  test("a run on another machine is, for ten minutes", async () => {
    const runs = await Promise.all([9, 11, -11].map((age) => runWith({ machine: "far", age: age * MINUTE })));
    expect(runs.map(isAlive)).toEqual([true, false, false]);
  });

  test("a live run's lock stops planning, and a plan made before it", async () => {
    const cwd = scratch(OLD);
    const migration = await planIn(cwd, { transforms: [each("1", "x")] });
    writeTree(cwd, { [`b/.tfshift-${await runWith({ age: MINUTE })}.lock`]: "" });
    await expectRefusal(cwd, "b: Another tfshift run is writing here");
    expect(await writeMigration(migration)).toEqual(["b: Another tfshift run is writing here. Nothing was written."]);
  });

  test("an older run waits for a younger one to give way", async () => {
    const cwd = scratch(OLD);
    const migration = await planIn(cwd);
    const lock = path.join(cwd, `b/.tfshift-${await runWith({ age: -MINUTE })}.lock`);
    fs.writeFileSync(lock, "");
    setTimeout(() => fs.rmSync(lock), 200);
    expect(await writeMigration(migration)).toEqual([]);
    expect(readTree(cwd)).toEqual(NEW);
  });

  test("a run that died after this plan was made stops the write", async () => {
    const cwd = scratch(OLD);
    const migration = await planIn(cwd);
    await stopped(
      () => migrate(cwd),
      (_, call) => call === "renameSync",
    );
    expect(await writeMigration(migration)).toEqual([expect.stringContaining("has been writing here")]);
    expect(readTree(cwd)).toMatchObject(OLD);
  });
});
