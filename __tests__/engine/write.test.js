import fs from "node:fs";
import path from "node:path";
import { planTexts, writeMigration } from "../../lib/commands/migration.ts";
import { readTree, scratch, writeTree } from "../support/files.js";
import { fail, intercepted, stopped } from "./faults.js";
import { each, migrate, planIn, posixTest, systemError, together } from "./support.js";

const OLD = { "a/one.txt": "OLD 1\n", "a/two.txt": "OLD 2\n", "b/three.txt": "OLD 3\n", "c/read.txt": "only read\n" };
const NEW = Object.fromEntries(Object.entries(OLD).map(([file, text]) => [file, text.replace("OLD", "NEW")]));

const usersFiles = (cwd) => Object.fromEntries(Object.keys(OLD).map((file) => [file, readTree(cwd)[file]]));

let calls;
beforeAll(async () => {
  const cwd = scratch(OLD);
  ({ calls } = await intercepted(
    () => migrate(cwd),
    () => {},
  ));
});

describe("at every step", () => {
  test("a stop is noticed, and the next run ends with every file new", async () => {
    let mixed = 0;
    for (const last of calls.keys()) {
      const cwd = scratch(OLD);
      await stopped(
        () => migrate(cwd),
        (step) => step === last,
      );
      const left = readTree(cwd);
      if (left["a/one.txt"] !== OLD["a/one.txt"] && left["b/three.txt"] === OLD["b/three.txt"]) mixed++;

      const { findings } = await planIn(cwd);
      expect(findings.some(({ code }) => code === "unfinished-write")).toBe(Object.keys(left).length > 4);
      expect(readTree(cwd)).toEqual(left);
      expect(await migrate(cwd)).toEqual([]);
      expect(readTree(cwd)).toEqual(NEW);
    }
    expect(mixed).toBe(2);
  });

  test("after a stop, a run with other transforms leaves the files all old or all new", async () => {
    for (const last of calls.keys()) {
      const cwd = scratch(OLD);
      await stopped(
        () => migrate(cwd),
        (step) => step === last,
      );
      expect(await migrate(cwd, { transforms: [] })).toEqual([]);
      expect(readTree(cwd)).toEqual(last > calls.lastIndexOf("renameSync") ? NEW : OLD);
    }
  });

  test("a stop of the recovery itself is recovered from", async () => {
    const crashed = scratch(OLD);
    await stopped(
      () => migrate(crashed),
      (step) => step === calls.lastIndexOf("renameSync"),
    );
    for (let last = 0, isOver = false; !isOver; last++) {
      const cwd = scratch(crashed);
      isOver =
        (
          await stopped(
            () => migrate(cwd),
            (step) => step === last,
          )
        ).calls.length <= last;
      expect(await migrate(cwd)).toEqual([]);
      expect(readTree(cwd)).toEqual(NEW);
    }
  });

  test("one failed call is reported, and leaves the files all old or all new", async () => {
    for (const failing of calls.keys()) {
      const cwd = scratch(OLD);
      const { result } = await intercepted(
        () => migrate(cwd),
        (step, call, args) => step === failing && fail(call, args),
      );
      expect(result).toEqual([expect.stringContaining("I/o error")]);
      if (failing < calls.indexOf("unlinkSync")) {
        expect(result[0]).toContain("Nothing was written");
        expect(readTree(cwd)).toEqual(OLD);
      } else {
        expect(result[0]).toContain("Every file was written");
        expect(usersFiles(cwd)).toEqual(NEW);
      }
    }
  });

  test("a disk that fills up and stays full is reported truly", async () => {
    const outcomes = new Set();
    for (const first of calls.keys()) {
      const cwd = scratch(OLD);
      const { result } = await intercepted(
        () => migrate(cwd),
        (step, call, args) => step >= first && /open|write|rename/.test(call) && fail(call, args, "ENOSPC"),
      );
      const outcome =
        result.length === 0 ? "done" : /No space left on device\. (Nothing|The write is unf)/.exec(result[0])[1];
      outcomes.add(outcome);
      if (outcome !== "The write is unf") expect(readTree(cwd)).toEqual(outcome === "done" ? NEW : OLD);
      expect(await migrate(cwd)).toEqual([]);
      expect(readTree(cwd)).toEqual(NEW);
    }
    expect(outcomes.size).toBe(3);
  });

  test("an edit to a file that is still to be replaced survives, and nothing is written", async () => {
    for (let moment = 0; moment < calls.lastIndexOf("renameSync"); moment++) {
      const cwd = scratch(OLD);
      const edit = { "b/three.txt": "OLD, edited\n" };
      const { result } = await intercepted(
        () => migrate(cwd),
        (step) => step === moment && writeTree(cwd, edit),
      );
      expect(result).toEqual(["b/three.txt: It changed after tfshift read it. Nothing was written."]);
      expect(readTree(cwd)).toEqual({ ...OLD, ...edit });
    }
  });

  posixTest("a file that is made read-only stops the write", async () => {
    for (let moment = 0; moment < calls.lastIndexOf("renameSync"); moment++) {
      const cwd = scratch(OLD);
      const protect = () => fs.chmodSync(path.join(cwd, "b/three.txt"), 0o444);
      const { result } = await intercepted(
        () => migrate(cwd),
        (step) => step === moment && protect(),
      );
      expect(result).toEqual(["b/three.txt: It is read-only. Nothing was written."]);
      expect(readTree(cwd)).toEqual(OLD);
    }
  });
});

posixTest("each file is flushed before its rename, and the directories before the journal goes", () => {
  const order = calls
    .filter((call) => /write|fsync|rename|unlink/.test(call))
    .map((call) => call[0])
    .join("");
  const [locks, staged, directories, journal, renames] = ["wfwf", "wfwfwf", "ff", "wfrf", "rrr"];
  expect(order).toBe(`${locks}${staged}${directories}${journal}${renames}${directories}ufuu`);
});

describe("between planning and writing", () => {
  test.each([
    ["a file to write is edited", (cwd) => writeTree(cwd, { "a/two.txt": "OLD x\n" }), "a/two.txt"],
    ["a file to write is deleted", (cwd) => fs.rmSync(path.join(cwd, "a/two.txt")), "a/two.txt"],
    ["a file that was only read is edited", (cwd) => writeTree(cwd, { "c/read.txt": "OLD\n" }), "c/read.txt"],
    ["a file that was only read is deleted", (cwd) => fs.rmSync(path.join(cwd, "c/read.txt")), "c/read.txt"],
    ["a module gains a file", (cwd) => writeTree(cwd, { "a/more.tf": "" }), "a/more.tf"],
  ])("%s", async (_, change, file) => {
    const cwd = scratch(OLD);
    const migration = await planIn(cwd);
    change(cwd);
    const changed = readTree(cwd);
    expect(await writeMigration(migration)).toEqual([
      `${file}: It changed after tfshift read it. Nothing was written.`,
    ]);
    expect(readTree(cwd)).toEqual(changed);
  });

  test("a new file that is not code, or a touched file, is no obstacle", async () => {
    const cwd = scratch(OLD);
    const migration = await planIn(cwd);
    writeTree(cwd, { "a/report.json": "{}", "a/one.txt": OLD["a/one.txt"] });
    expect(await writeMigration(migration)).toEqual([]);
    expect(usersFiles(cwd)).toEqual(NEW);
  });

  test("vendored Go code beside a file that was read is not taken for new code", async () => {
    const cwd = scratch({ ...OLD, "vendor/p/LICENSE": "only read\n", "vendor/p/p.go": "package p\n" });
    expect(await migrate(cwd)).toEqual([]);
    expect(usersFiles(cwd)).toEqual(NEW);
  });

  posixTest("a directory that is swapped for a link is not followed", async () => {
    const [cwd, outside] = [scratch(OLD), scratch({ "three.txt": OLD["b/three.txt"] })];
    const migration = await planIn(cwd);
    fs.rmSync(path.join(cwd, "b"), { recursive: true });
    fs.symlinkSync(outside, path.join(cwd, "b"));
    expect(await writeMigration(migration)).toEqual([expect.stringContaining("b/three.txt: It changed")]);
    expect(readTree(outside)).toEqual({ "three.txt": OLD["b/three.txt"] });
  });
});

describe("two runs at once", () => {
  test.each([
    ["on the same paths", ["."]],
    ["on overlapping paths", ["b"]],
  ])("%s: one writes and the other does not", async (_, paths) => {
    const cwd = scratch(OLD);
    const plans = [await planIn(cwd), await planIn(cwd, { paths, transforms: [together("OLD", "OTHER")] })];
    const errors = await Promise.all(plans.map((migration) => writeMigration(migration)));
    expect(errors.filter(({ length }) => length === 0)).toHaveLength(1);
    const { changes } = plans[errors.findIndex(({ length }) => length === 0)];
    expect(readTree(cwd)).toEqual({ ...OLD, ...Object.fromEntries(changes.map(({ file, after }) => [file, after])) });
  });

  test("each writing what the other only read: one writes", async () => {
    const cwd = scratch(OLD);
    const plans = [
      await planIn(cwd, { transforms: [each("1", "x")] }),
      await planIn(cwd, { transforms: [each("3", "y")] }),
    ];
    const errors = await Promise.all(plans.map((migration) => writeMigration(migration)));
    expect(errors.filter(({ length }) => length === 0)).toHaveLength(1);
  });

  test("on separate paths: both write", async () => {
    const cwd = scratch(OLD);
    expect(await Promise.all(["a", "b"].map((one) => migrate(cwd, { paths: [one] })))).toEqual([[], []]);
    expect(readTree(cwd)).toEqual(NEW);
  });
});

describe("the files themselves", () => {
  posixTest("every read-only file and directory is named, also for root", async () => {
    const cwd = scratch(OLD);
    fs.chmodSync(path.join(cwd, "a/two.txt"), 0o444);
    fs.chmodSync(path.join(cwd, "b"), 0o555);
    const errors = await migrate(cwd);
    fs.chmodSync(path.join(cwd, "b"), 0o755);
    expect(errors).toEqual([
      "a/two.txt: It is read-only. Nothing was written.",
      "b/three.txt: Its directory is read-only. Nothing was written.",
    ]);
    expect(readTree(cwd)).toEqual(OLD);
  });

  posixTest("modes and owners are kept", async () => {
    const cwd = scratch(OLD);
    const files = ["a/one.txt", "a/two.txt", "b/three.txt"].map((file) => path.join(cwd, file));
    if (process.getuid() === 0) fs.chownSync(files[0], 1234, 5678);
    for (const [index, mode] of [0o600, 0o755, 0o666].entries()) fs.chmodSync(files[index], mode);
    const access = () => files.map((file) => fs.statSync(file)).map(({ mode, uid, gid }) => [mode, uid, gid]);
    const before = access();
    expect(await migrate(cwd)).toEqual([]);
    expect(access()).toEqual(before);
  });

  test("an owner that cannot be kept is no obstacle", async () => {
    const cwd = scratch(OLD);
    await intercepted(
      () => migrate(cwd),
      (_, call) => {
        if (call === "fchownSync") throw systemError("EPERM", "operation not permitted");
      },
    );
    expect(readTree(cwd)).toEqual(NEW);
  });

  posixTest("a symbolic link stays a link, and a hard link outside keeps the old text", async () => {
    const [cwd, outside] = [scratch(OLD), scratch()];
    fs.symlinkSync("../a/one.txt", path.join(cwd, "b/link.txt"));
    fs.linkSync(path.join(cwd, "a/two.txt"), path.join(outside, "two.txt"));
    expect(await migrate(cwd)).toEqual([]);
    expect(readTree(cwd)).toEqual({ ...NEW, "b/link.txt": "-> ../a/one.txt" });
    expect(readTree(outside)).toEqual({ "two.txt": OLD["a/two.txt"] });
  });

  posixTest("a name of the greatest length, a BOM and mixed line ends", async () => {
    const name = "n".repeat(255);
    const cwd = scratch({ [name]: "\uFEFFOLD é 🎉\r\nOLD\nend" });
    expect(await migrate(cwd)).toEqual([]);
    expect(readTree(cwd)).toEqual({ [name]: "\uFEFFNEW é 🎉\r\nNEW\nend" });
  });

  test("on Windows a rename is tried again while the file is busy", async () => {
    const cwd = scratch(OLD);
    const migration = await planIn(cwd);
    const platform = Object.getOwnPropertyDescriptor(process, "platform");
    Object.defineProperty(process, "platform", { value: "win32" });
    let renames = 0;
    await intercepted(
      () => writeMigration(migration),
      (_, call) => {
        if (call === "renameSync" && ++renames % 3 !== 0) throw systemError("EBUSY", "resource busy or locked");
      },
    ).finally(() => Object.defineProperty(process, "platform", platform));
    expect(readTree(cwd)).toEqual(NEW);
  });

  test("texts in memory cannot be written", async () => {
    const migration = await planTexts({ "a.txt": "OLD" }, { transforms: [each("OLD", "NEW")] });
    expect(await writeMigration(migration)).toEqual(["a.txt: It is not on disk. Nothing was written."]);
  });
});

describe("the second opinion", () => {
  // Our parser reads this form of Terraform 0.11, and HashiCorp's does not.
  const toLegacy = together("x = 1", '"x" = 1');

  test.each(["", "\uFEFF"])("stops the whole write if a file is no longer read (prefix %j)", async (prefix) => {
    const texts = { "main.tf": `${prefix}locals {\n  x = 1\n}\n`, "notes.txt": "x = 1" };
    const cwd = scratch(texts);
    const errors = await migrate(cwd, { transforms: [toLegacy] });
    expect(errors).toEqual([expect.stringContaining("main.tf: HashiCorp's parser rejects the rewritten file")]);
    expect(readTree(cwd)).toEqual(texts);
  });

  test("sees a new argument that repeats one which no fix touched", async () => {
    const other = 'output "o" {\n  value = <<-EOT\n    text\n  EOT\n}\n';
    const cwd = scratch({ "main.tf": `${other}\nlocals {\n  y = [2]\n\n  x = 1\n}\n\n${other}` });
    const errors = await migrate(cwd, { transforms: [together("x = 1", "y = 1")] });
    expect(errors).toEqual([expect.stringContaining("main.tf: HashiCorp's parser rejects the rewritten file")]);
  });

  test.each([
    ["an argument", "x = 1\n  y = 2", "x = 1\n"],
    ["a block", "x = 1\n  y {\n    z = 2\n  }", "x = 1\n"],
  ])("sees %s that no fix touched end up on the line of another", async (_, body, from) => {
    const cwd = scratch({ "main.tf": `a {\n  w = 0\n  ${body}\n}\n` });
    const errors = await migrate(cwd, { transforms: [together(from, from.trim())] });
    expect(errors).toEqual([expect.stringContaining("main.tf: HashiCorp's parser rejects the rewritten file")]);
  });

  test.each([
    ["a quoted key", 'a {\n  t = {\n    x = 1\n    "y" = 2\n    z = 3\n  }\n}\n', "t = {", "t {"],
    ["a comma", "a {\n  t = {\n    x = 1\n    y = 2,\n    z = 3\n  }\n}\n", "t = {", "t {"],
    ["a repeated name", "a {\n  x = 1\n  y = 1\n}\nb {\n  z = 1\n  x = 2\n}\n", "}\nb {\n", ""],
  ])("sees %s that only a fix to the braces round it makes wrong", async (_, text, from, to) => {
    const errors = await migrate(scratch({ "main.tf": text }), { transforms: [together(from, to)] });
    expect(errors).toEqual([expect.stringContaining("main.tf: HashiCorp's parser rejects the rewritten file")]);
  });

  test("names each of the files with the same fault, but for one that had a fault before", async () => {
    const text = (other) => `locals {\n  ${other} = 2\n\n  w = 0\n  x = 1\n}\n`;
    const cwd = scratch({ "a.tf": text('"y"'), "b.tf": text("y"), "c.tf": text("z") });
    const errors = await migrate(cwd, { transforms: [toLegacy] });
    expect(errors.map((error) => error.split(":")[0])).toEqual(["b.tf", "c.tf"]);
  });

  test("has no say on a file that it did not read before", async () => {
    const cwd = scratch({ "main.tf": 'locals {\n  x = 1\n  "y" = 2\n}\n' });
    expect(await migrate(cwd, { transforms: [toLegacy] })).toEqual([]);
    expect(readTree(cwd)["main.tf"]).toContain('"x" = 1');
  });
});
