// What goes to which stream, on a terminal and off it.
import fs from "node:fs";
import path from "node:path";
import { readTree, scratch, writeTree } from "../support/files.js";
import { must, run, tfshift } from "./support.js";
import { MODULE, repository, terminal } from "./terminal-support.js";

const ESCAPE = "\u001b";

describe("on a terminal", () => {
  async function finished(command) {
    const directory = scratch(MODULE);
    const session = await terminal(directory, command);
    const screen = await session.waitFor("exit ");
    return { directory, screen, sent: await session.sent() };
  }

  test("a dry run shows a coloured diff with the changed words marked", async () => {
    const { screen, sent } = await finished("tfshift migrate --dry-run");
    expect(screen).toMatch(/^\+ {2}value = local\.first\w*$/m);
    expect(sent).toContain(`${ESCAPE}[32m+  value = ${ESCAPE}[7mlocal`);
  });

  test("progress is shown, and leaves no trace", async () => {
    const { screen, sent } = await finished("tfshift migrate");
    expect(sent).toContain("\rRunning template-file, pass 1...");
    expect(sent).toContain("\rChecking and writing 3 files...");
    expect(screen.trimStart()).toMatch(/^Fixed 3 sites/);
    expect(screen).not.toMatch(/Running|Checking/);
  });

  test("--quiet shows no progress either", async () => {
    expect((await finished("tfshift migrate --quiet")).sent).not.toMatch(/Running|Fixed/);
  });

  test("a redirected patch is plain, though the findings beside it have colour", async () => {
    const { directory, sent } = await finished("tfshift migrate --dry-run --verbose > fix.patch");
    expect(sent).toContain(`${ESCAPE}[32mwould fix`);
    await must(run(directory, ["git", "apply", "fix.patch"]));
    await must(tfshift(directory, ["check"]));
  });

  test.each([
    "NO_COLOR=1 tfshift migrate --dry-run",
    "TERM=dumb tfshift migrate --dry-run",
    "tfshift migrate --dry-run -no-color",
    "tfshift check --no-color",
    "tfshift check --color always --color never",
  ])("`%s` sends no escape sequence", async (command) => {
    const { sent } = await finished(command);
    expect(sent).toContain("Would fix");
    expect(sent).not.toContain(ESCAPE);
  });
});

describe("off a terminal", () => {
  test("there is no progress, and no colour unless it is asked for", async () => {
    const directory = scratch(MODULE);
    const plain = await tfshift(directory, ["check"]);
    expect(plain).toMatchObject({ code: 1, stderr: "" });
    expect(plain.stdout).not.toContain(ESCAPE);
    const forced = await tfshift(directory, ["check", "--color", "always"], { env: { NO_COLOR: "1" } });
    expect(forced.stdout).toContain(ESCAPE);
  });

  test.each([
    ["text", /^would fix /],
    ["json", /^\{\n {2}"version": 1,/],
    ["markdown", /^## /],
    ["sarif", /^\{\n {2}"\$schema"/],
    ["github", /^::notice /],
    ["html", /^<!doctype html>/],
  ])("in a dry run the %s report takes the patch's place; the last --format counts", async (format, start) => {
    const directory = scratch(MODULE);
    const result = await tfshift(directory, ["migrate", "--dry-run", "--format", "json", "--format", format]);
    expect(result).toEqual({ code: 0, stdout: expect.stringMatching(start), stderr: "" });
    expect(readTree(directory)).toEqual(MODULE);
  });

  test("--quiet leaves the exit code, the errors and what was asked for", async () => {
    const directory = scratch(MODULE);
    const quiet = (...args) => tfshift(directory, [...args, "--quiet"]);
    expect(await quiet("check")).toEqual({ code: 1, stdout: "", stderr: "" });
    expect(await quiet("check", "absent")).toMatchObject({ code: 2, stderr: expect.stringContaining("absent") });
    expect(await quiet("check", "--verbose")).toMatchObject({ code: 2, stderr: expect.stringContaining("not both") });
    expect(JSON.parse((await quiet("check", "--format", "json")).stdout).findings).toHaveLength(3);
    expect(await quiet("migrate", "--dry-run")).toEqual({
      code: 0,
      stdout: expect.stringContaining("+++"),
      stderr: "",
    });
    expect(await quiet("migrate")).toEqual({ code: 0, stdout: "", stderr: "" });
    expect(readTree(directory)).not.toEqual(MODULE);
  });

  test("--output takes the report, and the totals go to standard error", async () => {
    const file = path.join(scratch(), "report.json");
    const result = await tfshift(scratch(MODULE), ["migrate", "--format", "json", "--output", "-", "--output", file]);
    expect(result).toEqual({ code: 0, stdout: "", stderr: "Fixed 3 sites in 3 files, 0 skipped.\n" });
    expect(JSON.parse(fs.readFileSync(file, "utf8")).files).toEqual(["main.tf", "outputs.tf", "providers.tf"]);
  });

  test.each([
    ["missing/report.md", "no such file or directory"],
    ["main.tf/report.md", "not a directory"],
    [".", "it is a directory"],
    ["main.tf", "it is a source file"],
  ])("--output %s is refused before any source is written", async (file, cause) => {
    const directory = scratch(MODULE);
    const result = await tfshift(directory, ["migrate", "--format", "markdown", "--output", file]);
    expect(result).toEqual({ code: 2, stdout: "", stderr: `tfshift: --output cannot write to "${file}": ${cause}.\n` });
    expect(readTree(directory)).toEqual(MODULE);
  });

  test("a program gets one valid report when the guard refuses or a path is wrong", async () => {
    const directory = await repository();
    writeTree(directory, { "main.tf": `# Not committed.\n${MODULE["main.tf"]}` });
    const report = async (...args) => {
      const { code, stdout, stderr } = await tfshift(directory, args);
      expect([code, stderr]).toEqual([2, expect.stringMatching(/^tfshift: [^\n]+\n$/)]);
      return JSON.parse(stdout);
    };
    expect(await report("migrate", "--format", "json")).toMatchObject({
      findings: [],
      files: [],
      errors: [expect.stringContaining("main.tf has uncommitted changes")],
    });
    expect((await report("migrate", "--format", "sarif")).runs[0].invocations[0].executionSuccessful).toBe(false);
    expect((await report("check", "absent", "--format", "json")).errors).toEqual([expect.stringContaining("absent")]);
  });

  test("annotations name files from the top of the checkout", async () => {
    const checkout = scratch();
    writeTree(path.join(checkout, "infra"), MODULE);
    const env = { GITHUB_WORKSPACE: checkout };
    const { stdout } = await tfshift(path.join(checkout, "infra"), ["check", "--format", "github"], { env });
    expect(stdout).toContain("::warning file=infra/main.tf,line=1,");
  });
});
