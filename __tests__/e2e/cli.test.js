// The commands, flags and exit codes of the built command.
import fs from "node:fs";
import path from "node:path";
import { posixTest, repository } from "../engine/support.js";
import { projectRoot, readTree, writeTree } from "../support/files.js";
import { must, run, scratch, tfshift } from "./support.js";

const moduleWith = (value) => `locals {\n  name = ${value}\n}\n`;
const [OLD, NEW] = [moduleWith('list("x")'), moduleWith('tolist(["x"])')];
const TEXTS = { "a/main.tf": OLD, "my módulo/main.tf": OLD };
const MIGRATED = { "a/main.tf": NEW, "my módulo/main.tf": NEW };

const reportOf = async (cwd, args) => JSON.parse((await tfshift(cwd, [...args, "--format", "json"])).stdout);

test.each([[[]], [["--help"]]])("%j prints help and writes nothing", async (args) => {
  const cwd = scratch(TEXTS);
  const help = await must(tfshift(cwd, args));
  for (const command of ["migrate", "check", "bulk", "explain"]) expect(help).toContain(command);
  expect(readTree(cwd)).toEqual(TEXTS);
});

test("--version is the package's", async () => {
  const { version } = JSON.parse(fs.readFileSync(path.join(projectRoot, "package.json"), "utf8"));
  expect(await must(tfshift(scratch(), ["--version"]))).toBe(`${version}\n`);
});

test("check exits 1 until migrate has run, and a second migrate changes nothing", async () => {
  const cwd = repository(TEXTS);
  expect(await tfshift(cwd, ["check"])).toMatchObject({ code: 1, stdout: expect.stringContaining("a/main.tf:2:") });
  expect(readTree(cwd)).toEqual(TEXTS);
  await must(tfshift(cwd, ["migrate"]));
  expect(readTree(cwd)).toEqual(MIGRATED);
  await must(tfshift(cwd, ["check"]));
  expect(await reportOf(cwd, ["migrate"])).toMatchObject({ files: [], errors: [] });
  expect(await must(tfshift(cwd, ["migrate", "--dry-run"]))).toBe("");
});

test.each([
  [".", MIGRATED],
  ["a", { ...TEXTS, "a/main.tf": NEW }],
])("a dry run in %s writes nothing, and git applies its patch there", async (directory, after) => {
  const cwd = repository(TEXTS);
  const { code, stdout, stderr } = await tfshift(path.join(cwd, directory), ["migrate", "--dry-run"]);
  expect([code, stderr, readTree(cwd)]).toEqual([0, expect.stringMatching(/^Would fix /), TEXTS]);
  await must(run(path.join(cwd, directory), ["git", "apply"], { input: stdout }));
  expect(readTree(cwd)).toEqual(after);
});

test("with a format, a dry run prints the report in place of the patch", async () => {
  const finding = { transform: "legacy-syntax", status: "fixed", file: "a/main.tf", line: 2 };
  expect(await reportOf(scratch(TEXTS), ["migrate", "--dry-run", "a"])).toMatchObject({
    version: 1,
    findings: [finding],
    files: ["a/main.tf"],
    errors: [],
  });
});

test.each([
  [["--only", "legacy-syntax"], Object.keys(TEXTS)],
  [["--only", "template-file,count-variable"], []],
  [["--skip", "legacy-syntax"], []],
  [["--exclude", "a", "."], ["my módulo/main.tf"]],
  [["--exclude", "a", "--exclude", "my*"], []],
  [["my módulo/main.tf"], ["my módulo/main.tf"]],
])("check %j", async (args, files) => {
  expect((await reportOf(scratch(TEXTS), ["check", ...args])).files).toEqual(files);
});

test("--output takes the report", async () => {
  const [cwd, output] = [scratch(TEXTS), path.join(scratch(), "report.json")];
  expect(await tfshift(cwd, ["check", "--format", "json", "--output", output])).toMatchObject({ code: 1, stdout: "" });
  expect(JSON.parse(fs.readFileSync(output, "utf8")).files).toEqual(Object.keys(TEXTS));
});

test.each([
  [[], false],
  [["--color", "always"], true],
  [["--color", "always", "-no-color"], false],
])("colour in a pipe with %j: %s", async (args, isColored) => {
  const { code, stdout } = await tfshift(scratch(TEXTS), ["check", ...args]);
  expect([code, stdout.includes("\u001B[")]).toEqual([1, isColored]);
});

test("skipped sites, and files that do not parse or are not UTF-8, exit 0", async () => {
  const texts = {
    "ignored/main.tf": `# tfshift-ignore: legacy-syntax\n${OLD}`,
    "broken/main.tf": OLD.slice(0, -2),
    "wide/main.tf": Buffer.from(`\uFEFF${OLD}`, "utf16le"),
  };
  const cwd = scratch(texts);
  const { findings, files } = JSON.parse(await must(tfshift(cwd, ["migrate", "--format", "json"])));
  expect([findings.map(({ code }) => code), files]).toEqual([["parse-error", "ignored", "unreadable-file"], []]);
  await must(tfshift(cwd, ["check"]));
});

test("uncommitted changes exit 2 with nothing written, unless they are allowed", async () => {
  const cwd = repository(TEXTS);
  writeTree(cwd, { "a/main.tf": `${OLD}# mine\n` });
  const before = readTree(cwd);
  expect(await tfshift(cwd, ["migrate"])).toMatchObject({ code: 2, stderr: expect.stringContaining("a/main.tf has") });
  expect(await reportOf(cwd, ["migrate"])).toMatchObject({ files: [], errors: { length: 1 } });
  expect(readTree(cwd)).toEqual(before);
  await must(tfshift(cwd, ["migrate", "--allow-dirty"]));
  expect(readTree(cwd)).toEqual({ ...MIGRATED, "a/main.tf": `${NEW}# mine\n` });
});

posixTest("a read-only file exits 2 with nothing written", async () => {
  const cwd = scratch(TEXTS);
  fs.chmodSync(path.join(cwd, "a/main.tf"), 0o444);
  expect(await tfshift(cwd, ["migrate"])).toMatchObject({ code: 2, stderr: expect.stringContaining("read-only") });
  expect(readTree(cwd)).toEqual(TEXTS);
});

posixTest("a file that cannot be read exits 2", async () => {
  const cwd = scratch(TEXTS);
  fs.chmodSync(path.join(cwd, "a/main.tf"), 0);
  // Root reads any file until it gives up that right.
  const asUser = process.getuid() === 0 ? ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] : [];
  const { code, stderr } = await run(cwd, [
    ...asUser,
    process.execPath,
    path.join(projectRoot, "dist/tfshift.js"),
    "check",
  ]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("a/main.tf: The file cannot be read: permission denied")]);
});

test.each([
  [["migrat"], "migrate"],
  [["migrate", "--dry"], "dry"],
  [["migrate", "--only", "nothing"], 'no transform "nothing"'],
  [["check", "--only", "template-file", "--skip", "template-file"], "no transform to run"],
  [["migrate", "--target", "new"], '"new"'],
  [["migrate", "--format", "yaml"], "yaml"],
  [["migrate", "--count-style", "each"], "each"],
  [["migrate", "--protocol", "4"], "protocol"],
  [["migrate", "--exclude"], "exclude"],
  [["migrate", "a", "missing"], "missing: no such file"],
  [["migrate", "--output", "missing/report.txt"], "missing/report.txt"],
  [["explain", "nothing"], '"nothing"'],
])("%j exits 2 with a message, no stack and nothing written", async (args, text) => {
  const cwd = scratch(TEXTS);
  const { code, stdout, stderr } = await tfshift(cwd, args);
  expect([code, stdout, stderr]).toEqual([2, "", expect.stringContaining(text)]);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(readTree(cwd)).toEqual(TEXTS);
});

test.each([
  [[], "template-file"],
  [["legacy-syntax"], "legacy-syntax: "],
  [["unfinished-write"], "What to do"],
])("explain %j", async (args, text) => {
  expect(await must(tfshift(scratch(), ["explain", ...args]))).toContain(text);
});

posixTest("a patch that is cut short on its way to a file is exit 2", async () => {
  const cwd = scratch({ "main.tf": OLD.repeat(40).replaceAll("name", (_, at) => `name${at}`) });
  const command = [process.execPath, path.join(projectRoot, "dist/tfshift.js"), "migrate", "--dry-run"];
  const limited = await run(cwd, ["sh", "-c", 'trap "" XFSZ; ulimit -f 1; exec "$@" > patch', "sh", ...command]);
  expect(limited).toMatchObject({ code: 2, stderr: "tfshift: Standard output cannot be written: file too large.\n" });
});
